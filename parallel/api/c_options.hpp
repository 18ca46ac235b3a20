// Reading the C interface's options, from callers built against any release.
#pragma once

#include "nqueens/long_counts.h"
#include "nqueens/nqueens.h"
#include "nqueens/nqueens.hpp"

struct nq_stop {
  std::stop_source source;
};

namespace nqueens::c_api {

// Null gives the defaults. All throw std::invalid_argument.
Options count_options(const nq_options* given);
nq_job job_fields(const nq_job* given);
ListOptions list_options(const nq_options* given);

}  // namespace nqueens::c_api
