#pragma once

#include <stdexcept>

#include "nqueens/config.h"

// A bad argument throws std::invalid_argument. These are the library's other errors.
namespace nqueens {

/// The stop token was triggered before the answer was complete.
class NQUEENS_API Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled before the answer was complete") {}
};

/// The machine cannot do the job: too little memory, or a file that cannot be written.
class NQUEENS_API ResourceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Two computations of the same value disagree, so neither can be trusted.
class NQUEENS_API VerificationError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A search with no other way left used up its effort. The puzzle may or may not have a solution.
class NQUEENS_API GaveUp : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace nqueens
