// A rank's main thread talks to the others, so it needs a second thread to compute on.
#pragma once

#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include "nqueens/errors.hpp"

namespace nqueens::mpi {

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
