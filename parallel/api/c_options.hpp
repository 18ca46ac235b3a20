// Reading the C interface's options, from callers built against any release.
#pragma once

#include "nqueens/nqueens.h"
#include "nqueens/nqueens.hpp"

struct nq_stop {
  std::stop_source source;
};

namespace nqueens::c_api {

// Null gives the defaults. Both throw std::invalid_argument.
Options count_options(const nq_options* given);
ListOptions list_options(const nq_options* given);

}  // namespace nqueens::c_api
