#include "parallel/mpi/world.hpp"

#include <mpi.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <thread>

#include "parallel/machine.hpp"

namespace nqueens::mpi {
namespace {

constexpr int tag = 0;

int cpus_on_host() { return static_cast<int>(std::max(::sysconf(_SC_NPROCESSORS_ONLN), 1L)); }

int cpus_in_affinity() {
#ifdef __linux__
  cpu_set_t set;
  if (::sched_getaffinity(0, sizeof set, &set) == 0) return CPU_COUNT(&set);
#endif
  return cpus_on_host();
}

// Open MPI spends a fifth of a second looking for network hardware, which ranks that are all on one
// host do not use. This runs before there are other threads, and keeps a value that is already set.
void skip_network_search_on_one_host() {
  const char* const all = std::getenv("OMPI_COMM_WORLD_SIZE");
  const char* const here = std::getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
  if (all != nullptr && here != nullptr && std::string_view(all) == here) {
    ::setenv("OMPI_MCA_pml", "ob1", 0);
  }
}

}  // namespace

World::World() {
  skip_network_search_on_one_host();
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm host{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  MPI_Comm_size(host, &ranks_on_host_);
  MPI_Comm_free(&host);
}

World::~World() { MPI_Finalize(); }

bool World::is_pinned() { return cpus_in_affinity() == 1 && cpus_on_host() > 1; }

int World::threads(int requested) const {
  if (requested != 0 || ranks_on_host_ == 1) return requested;
  // Ranks that are bound to CPUs of their own have been given their shares already.
  const int shared = cpus_in_affinity() < cpus_on_host() ? cpus_on_host() : available_threads();
  return std::clamp((shared + ranks_on_host_ - 1) / ranks_on_host_, 1, available_threads());
}

std::uint64_t World::memory(std::uint64_t requested) const {
  if (requested != 0 || ranks_on_host_ == 1) return requested;
  return available_memory().value_or(0) / 8 * 7 / ranks_on_host_;
}

void World::send(int rank, const Words& words) const {
  MPI_Send(words.data(), static_cast<int>(words.size()), MPI_UINT64_T, rank, tag, MPI_COMM_WORLD);
}

std::optional<Packet> World::poll() const {
  int arrived = 0;
  MPI_Status status;
  // One probe may only move a message from the network to where the next one finds it.
  for (int probe = 0; probe < 2 && arrived == 0; ++probe) {
    MPI_Iprobe(MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, &arrived, &status);
  }
  if (arrived == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_UINT64_T, &size);
  Packet packet{status.MPI_SOURCE, Words(size)};
  MPI_Recv(packet.words.data(), size, MPI_UINT64_T, packet.sender, tag, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return packet;
}

Packet World::wait(std::chrono::microseconds nap) const {
  for (;;) {
    if (std::optional<Packet> packet = poll()) return std::move(*packet);
    std::this_thread::sleep_for(nap);
  }
}

void World::abort(int status) const {
  MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

}  // namespace nqueens::mpi
