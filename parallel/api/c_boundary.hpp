// What the functions of the C interface share. Each checks its pointers before it starts any work,
// calls its C++ counterpart, and turns an exception into a status.
#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string>

#include "nqueens/nqueens.h"
#include "nqueens/nqueens.hpp"

struct nq_stop : std::stop_source {};
struct nq_board : nqueens::Board {};

namespace nqueens::c_api {

// A status that has no exception of its own, because C++ returns an empty optional for it.
struct NoResult : std::runtime_error {
  NoResult(nq_status code, const std::string& cause) : std::runtime_error(cause), status(code) {}
  nq_status status;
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

template <class Pointee>
Pointee& required(Pointee* pointer, const char* name) {
  if (pointer == nullptr) throw std::invalid_argument(std::string(name) + " must not be null");
  return *pointer;
}

// Writes what `compute` returns to the caller's variable, which is left alone after a failure.
template <class Result, class Compute>
nq_status store(Result* result, const char* name, const Compute& compute) noexcept {
  return guarded([&] {
    Result& variable = required(result, name);
    variable = compute();
  });
}

// The C constants of a kind count from 0, and `values` has their meanings in that order.
template <class Enum>
Enum enumerator(int constant, std::initializer_list<Enum> values, const char* rule) {
  if (constant >= 0 && constant < std::ssize(values)) return values.begin()[constant];
  throw std::invalid_argument(rule + (", not " + std::to_string(constant)));
}

inline nq_uint128 to_c(Count count) { return {count.low(), count.high()}; }
inline Count from_c(nq_uint128 value) { return {value.hi, value.lo}; }

inline std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

// Null gives the defaults.
Options options_from(const nq_options* given);

}  // namespace nqueens::c_api
