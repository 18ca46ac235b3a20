// The library's values as Python's. A struct becomes a dict whose keys are the fields of a class
// in _results.py.
#pragma once

#include <nanobind/nanobind.h>

#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/answers.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::python {

namespace nb = nanobind;

// Solutions that follow each other, row after row. A column takes `column_bytes(n)`.
struct PackedBatch {
  std::size_t size = 0;
  std::string columns;
  bool is_last = false;
};

// Wide enough that row + column cannot overflow in a NumPy array.
constexpr std::size_t column_bytes(int n) { return n <= 64 ? 1 : 2; }

// Messages may quote a file's name, which need not be UTF-8.
nb::object to_python(const std::string& text);

nb::object to_python(std::same_as<bool> auto flag) { return nb::bool_(flag); }
nb::object to_python(Count count);
nb::object to_python(const Board& board);
nb::object to_python(const std::optional<Solution>& solution);  // its bytes, or None
nb::object to_python(const PackedBatch& batch);
nb::object to_python(const Progress& progress);
nb::object to_python(const Approximation& approximation);
nb::object to_python(const CountOutcome& outcome);
nb::object to_python(const Estimate& estimate);
nb::object to_python(const RunSummary& run);
nb::object to_python(const CheckpointStatus& status);
nb::object to_python(const AuditForecast& forecast);
nb::object to_python(const Mismatch& mismatch);
nb::object to_python(const AuditReport& report);

template <class Value>
nb::object to_python(const std::vector<Value>& values) {
  nb::list list;
  for (const Value& value : values) list.append(to_python(value));
  return nb::tuple(list);
}

inline std::string from_bytes(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

// The inverse of to_python for a solution.
Solution columns_from(const nb::bytes& bytes);

}  // namespace nqueens::python

// Lets a bound function take a Count, as an int from 0 to 2^128 - 1.
template <>
struct nanobind::detail::type_caster<nqueens::Count> {
  NB_TYPE_CASTER(nqueens::Count, const_name("int"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) {
    const auto count = nqueens::parse_count(str(source).c_str());
    if (count) value = *count;
    return count.has_value();
  }
};
