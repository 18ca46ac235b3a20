// Arithmetic on counts with a small factor or divisor, as the engines need it.
#pragma once

#include <cstdint>

#include "nqueens/count.hpp"

namespace nqueens {

struct Quotient {
  Count value;
  std::uint32_t remainder;
};

Count multiply(Count count, std::uint64_t factor);
Quotient divide(Count count, std::uint32_t divisor);

}  // namespace nqueens
