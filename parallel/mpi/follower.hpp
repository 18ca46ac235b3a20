// Every rank but 0: computes the tasks that it is given.
#pragma once

#include <functional>
#include <stop_token>

#include "parallel/mpi/messages.hpp"

namespace nqueens::mpi {

// Returns when rank 0 dismisses it. Errors and a stop request are reported to rank 0, which ends
// the job. `on_job` is called before each count.
void serve(const World& world, const std::function<void(const Options&)>& on_job,
           const NoticeSink& notice, const std::stop_token& stop);

}  // namespace nqueens::mpi
