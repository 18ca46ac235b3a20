#include "parallel/mpi/world.hpp"

#include <mpi.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>
#include <thread>
#include <utility>

#include "parallel/run/affinity.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens::mpi {
namespace {

constexpr int tag = 0;

// The CPUs of every rank on this host. Lists differ in length, so each is padded with -1.
std::vector<Cpus> gather_cpus(Cpus own, MPI_Comm host, int ranks) {
  int longest = static_cast<int>(own.size());
  MPI_Allreduce(MPI_IN_PLACE, &longest, 1, MPI_INT, MPI_MAX, host);
  own.resize(longest, -1);
  Cpus joined(own.size() * ranks);
  MPI_Allgather(own.data(), longest, MPI_INT, joined.data(), longest, MPI_INT, host);
  std::vector<Cpus> all;
  for (auto start = joined.begin(); start != joined.end(); start += longest) {
    all.emplace_back(start, std::find(start, start + longest, -1));
  }
  return all;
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
  int provided = MPI_THREAD_SINGLE;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  allows_threads_ = provided >= MPI_THREAD_FUNNELED;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm host{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  MPI_Comm_size(host, &ranks_on_host_);
  const Cpus own = process_cpus();
  cpus_ = static_cast<int>(own.size());
  cpu_share_ = share_of_cpus(own, gather_cpus(own, host, ranks_on_host_));
  MPI_Comm_free(&host);
}

World::~World() { MPI_Finalize(); }

std::optional<std::string> World::pinning_warning(int requested) const {
  const auto part = confining_part(cpus_, machine_cpu_count(), requested);
  if (!part) return std::nullopt;
  return "rank " + std::to_string(rank_) + " is pinned to " + *part +
         ": give mpirun --bind-to none, or srun --cpus-per-task, to let it use more";
}

Options World::share_of_host(Options options) const {
  if (ranks_on_host_ == 1) return options;
  if (options.threads == 0) {
    double share = cpu_share_;
    if (const auto quota = cpu_quota()) share = std::min(share, *quota / ranks_on_host_);
    // A share such as 1/3 + 1/3 + 1/3 may come out just above a whole number.
    options.threads = std::max(static_cast<int>(std::ceil(share - 1e-6)), 1);
  }
  if (const auto free = available_memory(); free && options.memory == 0) {
    options.memory = std::max<std::uint64_t>(*free / 8 * 7 / ranks_on_host_, 1);
  }
  return options;
}

void World::send(int rank, const Bytes& bytes) const {
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, tag, MPI_COMM_WORLD);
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
  MPI_Get_count(&status, MPI_BYTE, &size);
  Packet packet{status.MPI_SOURCE, Bytes(size)};
  MPI_Recv(packet.bytes.data(), size, MPI_BYTE, packet.sender, tag, MPI_COMM_WORLD,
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
