#include "python/binding/values.hpp"

#include <nanobind/stl/optional.h>

#include <algorithm>
#include <initializer_list>

namespace nqueens::python {
namespace {

struct Field {
  template <class Value>
  Field(const char* field_name, const Value& field_value) : name(field_name) {
    if constexpr (std::is_arithmetic_v<Value> || std::is_base_of_v<nb::handle, Value>) {
      value = nb::cast(field_value);
    } else {
      value = to_python(field_value);
    }
  }

  const char* name;
  nb::object value;
};

nb::object fields(std::initializer_list<Field> list) {
  nb::dict dict;
  for (const Field& field : list) dict[field.name] = field.value;
  return dict;
}

nb::object checked(PyObject* created) {
  if (created == nullptr) throw nb::python_error();
  return nb::steal(created);
}

}  // namespace

nb::object to_python(const std::string& text) {
  return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
}

nb::object to_python(Count count) {
  return checked(PyLong_FromString(to_string(count).c_str(), nullptr, 10));
}

nb::object to_python(const Board& board) { return nb::cast(board, nb::rv_policy::copy); }

nb::object to_python(const std::optional<Solution>& solution) {
  if (!solution) return nb::none();
  return nb::bytes(solution->data(), solution->size() * sizeof(int));
}

Solution columns_from(const nb::bytes& bytes) {
  Solution columns(bytes.size() / sizeof(int));
  std::copy_n(bytes.c_str(), columns.size() * sizeof(int), reinterpret_cast<char*>(columns.data()));
  return columns;
}

nb::object to_python(const PackedBatch& batch) {
  return nb::make_tuple(batch.size, nb::bytes(batch.columns.data(), batch.columns.size()),
                        batch.is_last);
}

nb::object to_python(const Progress& progress) {
  return fields({{"stage", to_string(progress.stage)},
                 {"fraction", progress.fraction},
                 {"seconds_left", nb::cast(progress.seconds_left)}});
}

nb::object to_python(const Approximation& approximation) {
  return fields({{"log10", approximation.log10},
                 {"log10_low", approximation.log10_low},
                 {"log10_high", approximation.log10_high},
                 {"replicas", approximation.replicas}});
}

nb::object to_python(const CountOutcome& outcome) {
  return fields({{"total", outcome.total ? to_python(*outcome.total) : nb::none()},
                 {"partial_sum", outcome.partial_sum},
                 {"n", outcome.n},
                 {"tasks", outcome.tasks},
                 {"tasks_done", outcome.tasks_done},
                 {"tasks_confirmed", outcome.tasks_confirmed},
                 {"missing", outcome.missing},
                 {"seconds", outcome.seconds},
                 {"engine", to_string(outcome.engine)},
                 {"threads", outcome.threads},
                 {"simd", outcome.simd}});
}

nb::object to_python(const Estimate& estimate) {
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

nb::object to_python(const RunSummary& run) {
  return fields({{"id", run.id},
                 {"label", run.provenance.label},
                 {"release", run.provenance.release},
                 {"cpu", run.provenance.cpu},
                 {"simd", run.provenance.simd},
                 {"date", run.provenance.date},
                 {"shard", run.provenance.shard},
                 {"tasks", run.tasks},
                 {"cpu_seconds", run.cpu_seconds}});
}

nb::object to_python(const CheckpointStatus& status) {
  return fields({{"n", status.n},
                 {"puzzle", status.puzzle},
                 {"engine", to_string(status.engine)},
                 {"plan", status.plan},
                 {"tasks", status.tasks},
                 {"tasks_done", status.tasks_done},
                 {"tasks_confirmed", status.tasks_confirmed},
                 {"fraction", status.fraction},
                 {"cpu_seconds", status.cpu_seconds},
                 {"cpu_seconds_left", nb::cast(status.cpu_seconds_left)},
                 {"missing", status.missing},
                 {"runs", status.runs}});
}

nb::object to_python(const AuditForecast& forecast) {
  return fields({{"records", forecast.records},
                 {"recorded_cpu_seconds", forecast.recorded_cpu_seconds},
                 {"seconds_low", forecast.low_seconds},
                 {"seconds_high", forecast.high_seconds},
                 {"threads", forecast.threads},
                 {"code", forecast.code}});
}

nb::object to_python(const Mismatch& mismatch) {
  return fields({{"task", mismatch.task},
                 {"recorded", mismatch.recorded},
                 {"computed", mismatch.computed},
                 {"file", mismatch.file},
                 {"line", mismatch.line},
                 {"run", mismatch.run},
                 {"label", mismatch.label}});
}

nb::object to_python(const AuditReport& report) {
  nb::list tasks_checked;
  for (const std::uint32_t task : report.checked) tasks_checked.append(task);
  return fields({{"n", report.n},
                 {"puzzle", report.puzzle},
                 {"tasks", report.tasks},
                 {"tasks_done", report.tasks_done},
                 {"missing", report.missing},
                 {"checked", nb::tuple(tasks_checked)},
                 {"mismatches", report.mismatches},
                 {"seed", nb::cast(report.seed)},
                 {"simd", report.simd}});
}

}  // namespace nqueens::python
