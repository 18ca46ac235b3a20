// The two roles in an MPI job: rank 0 coordinates, and the other ranks follow.
#pragma once

#include <functional>
#include <stop_token>

#include "parallel/count/counting.hpp"
#include "parallel/mpi/world.hpp"

namespace nqueens::mpi {

// Rank 0 hands out tasks on demand, takes in the results, and computes too.
class Coordinator {
 public:
  explicit Coordinator(const World& world) : world_(world) {}

  [[nodiscard]] const World& world() const { return world_; }

  // As run_count, on every rank. A follower's error is thrown here.
  CountOutcome count(const Problem& problem, const CountJob& job, const Options& options);

  // Lets the followers exit. If one has stopped answering, it ends the whole job with the status.
  void dismiss(int status) const;

 private:
  const World& world_;
  int followers_at_work_ = 0;  // any that are left after a count have stopped answering
};

// A follower computes the tasks that it is given, until rank 0 dismisses it. Errors and a stop
// request are reported to rank 0, which ends the job. `on_job` is called before each count.
void serve(const World& world, const std::function<void(const Options&)>& on_job,
           const NoticeSink& notice, const std::stop_token& stop);

}  // namespace nqueens::mpi
