#include "bench/comparison/saved_report.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <array>
#include <functional>
#include <optional>
#include <stdexcept>

#include "bench/report/text/escape.hpp"
#include "bench/report/text/json.hpp"
#include "bench/scaling/schedule.hpp"
#include "nqueens/count.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens::scaling {
namespace {

[[noreturn]] void refuse_report(const std::string& cause) { throw std::invalid_argument(cause); }

// Refuses, during the parse, JSON that no report could be. A file of brackets would fill the
// memory, and the parser takes quadratic time over the keys of an object or the objects of a list.
class ShapeLimit {
 public:
  bool operator()(int depth, Json::parse_event_t event, Json& /*parsed*/) {
    using Event = Json::parse_event_t;
    if (event == Event::object_end || event == Event::array_end) return true;
    if (depth >= deepest) refuse_report("it is nested too deeply");
    if (event == Event::key || event == Event::object_start) ++keys_and_objects_;
    if (event != Event::key) {
      ++entries_.at(depth);
      entries_.at(depth + 1) = 0;
    }
    if (entries_.at(depth) > max_threads || keys_and_objects_ > 24 * max_threads) {
      refuse_report("it has more entries than any report");
    }
    return true;
  }

 private:
  static constexpr int deepest = 16;        // a report nests five deep
  std::array<int, deepest + 1> entries_{};  // so far, in the open list or object at each depth
  int keys_and_objects_ = 0;
};

// PowerShell saves a program's output as UTF-16, with a byte-order mark.
std::string as_utf8(std::string_view bytes) {
  const auto size = static_cast<int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  const char* const marked = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status);
  std::string text;
  return icu::UnicodeString(bytes.data(), size, marked != nullptr ? marked : "UTF-8")
      .toUTF8String(text);
}

Json parse_json(std::string_view text) {
  if (text.starts_with("threads,") || text.starts_with("Workload") || text.starts_with("Label") ||
      text.starts_with("- **")) {
    refuse_report("it is a table or CSV, and only JSON can be compared");
  }
  ShapeLimit limit;
  try {
    return Json::parse(text, std::ref(limit));
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();  // "[json.exception.parse_error.101] parse ..."
    refuse_report(fmt::format("{:.200}", printable(what.substr(what.find("] ") + 2))));
  }
}

// `is_right` tests the type, such as &Json::is_string, and `wanted` names it.
const Json& field(const Json& object, const char* name, bool (Json::*is_right)() const,
                  std::string_view wanted) {
  if (!object.contains(name)) refuse_report(fmt::format("it has no \"{}\"", name));
  const Json& value = object.at(name);
  if (!(value.*is_right)()) refuse_report(fmt::format("its \"{}\" is not {}", name, wanted));
  return value;
}

std::uint64_t count_field(const Json& object, const char* name, std::uint64_t most) {
  const auto count =
      field(object, name, &Json::is_number_unsigned, "a whole number").get<std::uint64_t>();
  if (count >= 1 && count <= most) return count;
  refuse_report(fmt::format("its \"{}\" is {}, not from 1 to {}", name, count, most));
}

std::string text_field(const Json& object, const char* name) {
  return field(object, name, &Json::is_string, "a string").get<std::string>();
}

std::vector<double> samples_in(const Json& result, int threads) {
  std::vector<double> samples;
  for (const Json& sample : field(result, "samples", &Json::is_array, "a list")) {
    const double seconds = sample.is_number() ? sample.get<double>() : 0;
    if (seconds < 1e-9 || seconds > 1e12) {
      refuse_report(fmt::format("a sample for {} threads is {:.40}, which is not a time in seconds",
                                threads, sample.dump(-1, ' ', true)));
    }
    samples.push_back(seconds);
  }
  if (samples.empty() || samples.size() > max_repeat) {
    refuse_report(fmt::format("it has {} samples for {} threads, not from 1 to {}", samples.size(),
                              threads, max_repeat));
  }
  return samples;
}

void read_saved_context(const Json& context, SavedReport& report) {
  report.workload = text_field(context, "workload");
  report.release = text_field(context, "version");
  report.tasks = count_field(context, "tasks", UINT32_MAX);
  const std::optional<Count> solutions = parse_count(text_field(context, "solutions"));
  if (!solutions || *solutions == 0) refuse_report("its \"solutions\" is not a count");
  report.solutions = static_cast<double>(*solutions);
  for (const auto& [name, value] : context.items()) {
    report.context.emplace_back(name, flattened(value));
    if (name == "label") report.label = flattened(value);
    if (name == "cpu") report.cpu = flattened(value);
    // The load is never quite the same twice, and only whole CPUs of it matter.
    if (name == "load" && value.is_number()) {
      report.context.back().second = fmt::format("about {:.0f}", value.get<double>());
    }
  }
}

void read_saved(const Json& json, SavedReport& report) {
  if (json.contains("stress")) refuse_report("it is a stress test, which has no samples");
  read_saved_context(field(json, "context", &Json::is_object, "an object"), report);
  for (const Json& result : field(json, "results", &Json::is_array, "a list")) {
    const auto threads = static_cast<int>(count_field(result, "threads", max_threads));
    const SavedRow row{samples_in(result, threads),
                       static_cast<int>(count_field(result, "threads_ran", max_threads))};
    if (!report.rows.emplace(threads, row).second) {
      refuse_report(fmt::format("it has two results for {} threads", threads));
    }
  }
  if (report.rows.empty()) refuse_report("its \"results\" is empty");
  if (!json.contains("warnings")) return;
  for (const Json& warning : json.at("warnings")) report.warnings.push_back(flattened(warning));
}

}  // namespace

SavedReport parse_report(std::string_view bytes, const std::string& file) {
  SavedReport report;
  report.file = file;
  try {
    if (bytes.size() > largest_report) {
      refuse_report(fmt::format("it is larger than {} MB", largest_report >> 20));
    }
    read_saved(parse_json(as_utf8(bytes)), report);
  } catch (const std::invalid_argument& cause) {
    throw std::invalid_argument(fmt::format("'{}' is not a report as 'bench -o FILE' saves it: {}",
                                            printable(file), cause.what()));
  }
  return report;
}

}  // namespace nqueens::scaling
