// The ranks of an MPI job, and packets between them. Only world.cpp sees MPI itself.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "nqueens/errors.hpp"
#include "nqueens/options.hpp"

namespace nqueens::mpi {

using Bytes = std::vector<std::uint8_t>;

struct Packet {
  int sender;
  Bytes bytes;
};

// One for the process, and used only by the thread that made it. MPI's own errors end the job.
class World {
 public:
  World();
  ~World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  // A rank computes on other threads than the one that talks, which MPI need not allow.
  [[nodiscard]] bool allows_threads() const { return allows_threads_; }

  // Says so if this rank may use only part of its machine, and that leaves it fewer CPUs than the
  // threads requested. The default, 0, asks for the whole machine.
  [[nodiscard]] std::optional<std::string> pinning_warning(int requested) const;

  // Where several ranks run on one machine, default threads and memory become a fair share of it.
  [[nodiscard]] Options share_of_host(Options options) const;

  void send(int rank, const Bytes& bytes) const;
  [[nodiscard]] std::optional<Packet> poll() const;

  // Sleeps between polls. MPI's own receive would spin, and take a core from the count.
  [[nodiscard]] Packet wait(std::chrono::microseconds nap) const;

  // Ends every rank with this status, for when one no longer answers.
  [[noreturn]] void abort(int status) const;

 private:
  bool allows_threads_ = false;
  int rank_ = 0;
  int size_ = 1;
  int ranks_on_host_ = 1;
  int cpus_ = 1;          // that this rank may run on
  double cpu_share_ = 1;  // its fair part of them, where other ranks may run on them too
};

// A rank's main thread talks to the other ranks, so it needs a second thread to compute on.
template <class Work>
std::jthread start_computing(Work work) {
  try {
    return std::jthread(std::move(work));
  } catch (const std::system_error& error) {
    throw ResourceError("cannot start a thread to compute on (" + error.code().message() +
                        "; see ulimit -u and -v)");
  }
}

}  // namespace nqueens::mpi
