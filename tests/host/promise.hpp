// A host is a plain program, which ends at the first promise that the library breaks.
#pragma once

#include <stdexcept>
#include <string>

namespace nqueens::test {

inline void require(bool condition, const char* promise) {
  if (!condition) throw std::runtime_error(std::string("broken promise: ") + promise);
}

}  // namespace nqueens::test
