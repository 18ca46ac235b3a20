// The C interface's handles, pointers and values, as the C++ functions take and give them.
#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>

#include "nqueens/nqueens.h"
#include "nqueens/nqueens.hpp"
#include "parallel/api/c_status.hpp"

struct nq_board {
  nqueens::Board board;
};

namespace nqueens::c_api {

template <class Pointee>
Pointee& required(Pointee* pointer, const char* name) {
  if (pointer == nullptr) throw std::invalid_argument(std::string(name) + " must not be null");
  return *pointer;
}

inline nq_uint128 to_c(Count count) { return {count.low(), count.high()}; }
inline Count from_c(nq_uint128 value) { return {value.hi, value.lo}; }

inline Visitor visitor_for(nq_visitor visit, void* user_data) {
  required(visit, "visit");
  return [=](const Solution& solution) {
    return visit(solution.data(), static_cast<int>(solution.size()), user_data) != 0;
  };
}

inline void store_solution(const std::optional<Solution>& solution, int* columns) {
  if (!solution) throw NoSolution("the board has no solution");
  std::ranges::copy(*solution, columns);
}

}  // namespace nqueens::c_api
