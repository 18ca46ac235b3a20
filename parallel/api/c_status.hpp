// The boundary at which exceptions become statuses.
#pragma once

#include <stdexcept>

#include "nqueens/nqueens.h"

namespace nqueens::c_api {

// The answer is no. Only the C interface treats that as an error.
struct NoSolution : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A merge lacks tasks. In C++, its outcome has no total.
struct Incomplete : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Both set what nq_last_error gives on this thread.
nq_status succeed() noexcept;
nq_status fail_with_current_exception() noexcept;

template <class Body>
nq_status guarded(const Body& body) noexcept {
  try {
    body();
    return succeed();
  } catch (...) {
    return fail_with_current_exception();
  }
}

}  // namespace nqueens::c_api
