// How the library's values pass to Python and back.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <initializer_list>

#include "nqueens/nqueens.hpp"

namespace nanobind::detail {

// Text comes in as bytes and goes out as str. nanobind's own caster insists on UTF-8, but a message
// may quote a file's name, which can be any bytes.
template <>
struct type_caster<std::string> {
  NB_TYPE_CASTER(std::string, const_name("str"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) {
    if (!isinstance<bytes>(source)) return false;
    value.assign(borrow<bytes>(source).c_str(), borrow<bytes>(source).size());
    return true;
  }

  static handle from_cpp(const std::string& text, rv_policy /*policy*/, cleanup_list* /*cleanup*/) {
    return PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace");
  }
};

// A Solution is the bytes of its C ints. Making 100 million Python ints takes seconds, so the
// package does that itself, in pieces that Ctrl-C can come between.
template <>
struct type_caster<nqueens::Solution> {
  NB_TYPE_CASTER(nqueens::Solution, const_name("bytes"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) {
    if (!isinstance<bytes>(source)) return false;
    const auto data = borrow<bytes>(source);
    value.resize(data.size() / sizeof(int));
    std::copy_n(data.c_str(), value.size() * sizeof(int), reinterpret_cast<char*>(value.data()));
    return true;
  }

  static handle from_cpp(const Value& columns, rv_policy /*policy*/, cleanup_list* /*cleanup*/) {
    return PyBytes_FromStringAndSize(reinterpret_cast<const char*>(columns.data()),
                                     std::ssize(columns) * sizeof(int));
  }
};

// A Count is an int, by way of its decimal digits.
template <>
struct type_caster<nqueens::Count> {
  NB_TYPE_CASTER(nqueens::Count, const_name("int"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) {
    const auto count = nqueens::parse_count(str(source).c_str());
    if (count) value = *count;
    return count.has_value();
  }

  static handle from_cpp(Value count, rv_policy /*policy*/, cleanup_list* /*cleanup*/) {
    return PyLong_FromString(to_string(count).c_str(), nullptr, 10);
  }
};

// A Square is the tuple (row, column).
template <>
struct type_caster<nqueens::Square> {
  NB_TYPE_CASTER(nqueens::Square, const_name("tuple[int, int]"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) {
    std::pair<int, int> pair;
    if (!try_cast(source, pair)) return false;
    value = {pair.first, pair.second};
    return true;
  }

  static handle from_cpp(Value square, rv_policy /*policy*/, cleanup_list* /*cleanup*/) {
    return Py_BuildValue("(ii)", square.row, square.column);
  }
};

}  // namespace nanobind::detail

namespace nqueens::python {

namespace nb = nanobind;

template <class Value>
nb::object to_python(const Value& value) {
  return nb::cast(value, nb::rv_policy::copy);
}

// Each struct below becomes a dict, whose keys are the fields of a class in _results.py.
struct Field {
  template <class Value>
  Field(const char* key, const Value& content) : name(key), value(nb::cast(content)) {}

  const char* name;
  nb::object value;
};

inline nb::object fields(std::initializer_list<Field> list) {
  nb::dict dict;
  for (const Field& field : list) dict[field.name] = field.value;
  return dict;
}

inline nb::object to_python(const Progress& now) {
  return fields({{"stage", to_string(now.stage)},
                 {"fraction", now.fraction},
                 {"seconds_left", now.seconds_left}});
}

inline nb::object to_python(const Approximation& found) {
  return fields({{"log10", found.log10},
                 {"log10_low", found.log10_low},
                 {"log10_high", found.log10_high},
                 {"replicas", found.replicas}});
}

inline std::optional<std::string> name_of(std::optional<Turn> symmetry) {
  return symmetry ? std::optional(to_string(*symmetry)) : std::nullopt;
}

inline nb::object to_python(const CountOutcome& outcome) {
  return fields({{"total", outcome.total},
                 {"partial_sum", outcome.partial_sum},
                 {"n", outcome.n},
                 {"symmetry", name_of(outcome.symmetry)},
                 {"tasks", outcome.tasks},
                 {"tasks_done", outcome.tasks_done},
                 {"tasks_confirmed", outcome.tasks_confirmed},
                 {"missing", outcome.missing},
                 {"seconds", outcome.seconds},
                 {"engine", to_string(outcome.engine)},
                 {"threads", outcome.threads},
                 {"simd", outcome.simd}});
}

inline nb::object to_python(const Estimate& estimate) {
  return fields({{"seconds", estimate.seconds.expected},
                 {"seconds_low", estimate.seconds.low},
                 {"seconds_high", estimate.seconds.high},
                 {"memory", estimate.memory},
                 {"samples", estimate.samples},
                 {"tasks", estimate.tasks},
                 {"tasks_done", estimate.tasks_done},
                 {"engine", to_string(estimate.engine)},
                 {"threads", estimate.threads},
                 {"simd", estimate.simd}});
}

inline nb::object to_python(const RunSummary& run) {
  const Provenance& made = run.provenance;
  return fields({{"id", run.id},
                 {"label", made.label},
                 {"release", made.release},
                 {"cpu", made.cpu},
                 {"simd", made.simd},
                 {"date", made.date},
                 {"shard", made.shard},
                 {"tasks", run.tasks},
                 {"cpu_seconds", run.cpu_seconds}});
}

inline nb::object to_python(const CheckpointStatus& status) {
  nb::list runs;
  for (const RunSummary& run : status.runs) runs.append(to_python(run));
  return fields({{"n", status.n},
                 {"puzzle", status.puzzle},
                 {"symmetry", name_of(status.symmetry)},
                 {"engine", to_string(status.engine)},
                 {"plan", status.plan},
                 {"tasks", status.tasks},
                 {"tasks_done", status.tasks_done},
                 {"tasks_confirmed", status.tasks_confirmed},
                 {"fraction", status.fraction},
                 {"cpu_seconds", status.cpu_seconds},
                 {"cpu_seconds_left", status.cpu_seconds_left},
                 {"missing", status.missing},
                 {"runs", runs}});
}

inline nb::object to_python(const AuditForecast& forecast) {
  return fields({{"records", forecast.records},
                 {"recorded_cpu_seconds", forecast.recorded_cpu_seconds},
                 {"seconds_low", forecast.low_seconds},
                 {"seconds_high", forecast.high_seconds},
                 {"threads", forecast.threads},
                 {"code", forecast.code}});
}

inline nb::object to_python(const Mismatch& wrong) {
  return fields({{"task", wrong.task},
                 {"recorded", wrong.recorded},
                 {"computed", wrong.computed},
                 {"file", wrong.file},
                 {"line", wrong.line},
                 {"run", wrong.run},
                 {"label", wrong.label}});
}

inline nb::object to_python(const AuditReport& report) {
  nb::list mismatches;
  for (const Mismatch& wrong : report.mismatches) mismatches.append(to_python(wrong));
  return fields({{"n", report.n},
                 {"puzzle", report.puzzle},
                 {"tasks", report.tasks},
                 {"tasks_done", report.tasks_done},
                 {"missing", report.missing},
                 {"checked", nb::tuple(nb::cast(report.checked))},
                 {"mismatches", mismatches},
                 {"seed", report.seed},
                 {"simd", report.simd}});
}

}  // namespace nqueens::python
