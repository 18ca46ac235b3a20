// Rank 0: hands out tasks on demand, takes in the results, and computes too.
#pragma once

#include "parallel/count/counting.hpp"
#include "parallel/mpi/messages.hpp"

namespace nqueens::mpi {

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

}  // namespace nqueens::mpi
