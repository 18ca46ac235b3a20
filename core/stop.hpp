// Long work looks for a stop request often, and leaves by an exception.
#pragma once

#include <stop_token>

#include "nqueens/errors.hpp"

namespace nqueens {

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace nqueens
