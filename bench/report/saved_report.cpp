#include "bench/report/saved_report.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <stdexcept>

#include "bench/scaling/schedule.hpp"
#include "nqueens/count.hpp"
#include "text/escape.hpp"
#include "text/json.hpp"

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
  if (text.starts_with("<") || text.starts_with("threads,") || text.starts_with("Workload") ||
      text.starts_with("Label") || text.starts_with("Cut short") || text.starts_with("- **")) {
    refuse_report("it is a table, CSV or a page, and only JSON can be compared");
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

// For what only describes the machine. If it is missing, null or absurd, it is unknown.
std::optional<double> number_in(const Json& object, const char* name, double most = 1e6) {
  if (!object.contains(name) || !object.at(name).is_number()) return std::nullopt;
  const auto number = object.at(name).get<double>();
  return number >= 0 && number <= most ? std::optional(number) : std::nullopt;
}

int int_in(const Json& object, const char* name) {
  return static_cast<int>(number_in(object, name).value_or(0));
}

std::string text_in(const Json& object, const char* name) {
  return object.contains(name) ? flattened(object.at(name)) : "";
}

const Json& list_in(const Json& object, const char* name) {
  static const Json none = Json::array();
  return object.contains(name) && object.at(name).is_array() ? object.at(name) : none;
}

// `owner` is what the value belongs to, and `wanted` what it should be.
double positive(const Json& value, const std::string& owner, std::string_view wanted) {
  const double number = value.is_number() ? value.get<double>() : 0;
  if (number >= 1e-9 && number <= 1e12) return number;
  refuse_report(
      fmt::format("{} is {:.40}, which is not {}", owner, value.dump(-1, ' ', true), wanted));
}

std::vector<double> samples_in(const Json& list, const std::string& owner,
                               std::string_view wanted) {
  if (list.empty() || list.size() > max_repeat) {
    refuse_report(
        fmt::format("it has {} samples for {}, not from 1 to {}", list.size(), owner, max_repeat));
  }
  std::vector<double> samples;
  for (const Json& sample : list)
    samples.push_back(positive(sample, "a sample for " + owner, wanted));
  return samples;
}

Context context_in(const Json& saved) {
  Context context;
  Topology& topology = context.topology;
  topology.cpu_model = text_in(saved, "cpu");
  topology.packages = int_in(saved, "packages");
  topology.numa_nodes = int_in(saved, "numa_nodes");
  topology.cores = int_in(saved, "physical_cores");
  topology.cpus = int_in(saved, "logical_cpus");
  topology.threads_per_core = int_in(saved, "threads_per_core");
  topology.machine_cpus = int_in(saved, "machine_cpus");
  topology.affinity = text_in(saved, "affinity");
  for (const Json& kind : list_in(saved, "core_types")) {
    topology.core_kinds.push_back(
        {text_in(kind, "name"), int_in(kind, "physical_cores"), int_in(kind, "logical_cpus")});
  }
  for (const Json& cache : list_in(saved, "caches")) {
    const auto bytes = static_cast<std::uint64_t>(number_in(cache, "bytes", 1e15).value_or(0));
    topology.caches.push_back({text_in(cache, "name"), bytes, int_in(cache, "count")});
  }
  context.available_threads = int_in(saved, "threads_available");
  context.quota = number_in(saved, "quota");
  context.governor = text_in(saved, "governor");
  context.load = number_in(saved, "load");
  context.system = text_in(saved, "system");
  context.compiler = text_in(saved, "compiler");
  context.build_type = text_in(saved, "build_type");
  context.version = text_field(saved, "version");
  return context;
}

void read_setup(const Json& saved, SavedReport& report) {
  Setup& setup = report.setup;
  const std::string name = text_field(saved, "workload");
  const std::optional<Count> solutions = parse_count(text_field(saved, "solutions"));
  if (!solutions || *solutions == 0) refuse_report("its \"solutions\" is not a count");
  setup.workload = {name,
                    text_in(saved, "engine"),
                    int_in(saved, "n"),
                    count_field(saved, "tasks", UINT32_MAX),
                    *solutions,
                    text_in(saved, "simd")};
  setup.context = context_in(saved);
  setup.pinned = text_in(saved, "pinned") == "true";
  setup.label = text_in(saved, "label");
  for (const auto& [key, value] : saved.items()) {
    // The load is never quite the same twice, and only whole CPUs of it matter.
    report.fields.emplace_back(key, key == "load" && value.is_number()
                                        ? fmt::format("about {:.0f}", value.get<double>())
                                        : flattened(value));
  }
}

// A report has the busy time of the median run only, so every sample is given that share.
Series series_in(const Json& result) {
  const auto threads = static_cast<int>(count_field(result, "threads", max_threads));
  const auto ran = static_cast<int>(count_field(result, "threads_ran", max_threads));
  const double all_seconds = threads * number_in(result, "median_seconds", 1e12).value_or(0);
  const double busy = number_in(result, "busy_seconds", 1e16).value_or(0);
  const double busy_threads =
      busy > 0 && busy < all_seconds ? threads * busy / all_seconds : threads;
  const double cpu_share = number_in(result, "cpu_share", 1).value_or(1);
  Series series{threads, {}};
  for (const double seconds : samples_in(field(result, "samples", &Json::is_array, "a list"),
                                         fmt::format("{} threads", threads), "a time in seconds")) {
    series.samples.push_back(
        {seconds, busy_threads * seconds, cpu_share * busy_threads * seconds, ran});
  }
  return series;
}

std::vector<Row> rows_in(const Json& results, Count solutions) {
  std::vector<Series> all;
  for (const Json& result : results) all.push_back(series_in(result));
  std::ranges::sort(all, {}, &Series::threads);
  const auto twin = std::ranges::adjacent_find(all, {}, &Series::threads);
  if (twin != all.end())
    refuse_report(fmt::format("it has two results for {} threads", twin->threads));
  return summarise(all, solutions);
}

// The stated figure is the score. The samples only say how noisy it is, so they are centred on it.
Score score_in(const Json& scores, const std::string& name) {
  const std::string owner = fmt::format("the score \"{}\"", name);
  Score score{positive(field(scores, name.c_str(), &Json::is_number, "a number"), owner, "a score"),
              {}};
  const Json& samples = list_in(scores, (name + "_samples").c_str());
  score.samples =
      samples.empty() ? std::vector{score.value} : samples_in(samples, owner, "a score");
  const double scale = score.value / median(score.samples);
  for (double& sample : score.samples) sample *= scale;
  return score;
}

Scores scores_in(const Json& saved) {
  return {.workload = text_field(saved, "workload"),
          .n = int_in(saved, "n"),
          .threads = int_in(saved, "threads"),
          .one_thread = score_in(saved, "one_thread"),
          .all_threads = score_in(saved, "all_threads")};
}

std::vector<Block> blocks_in(const Json& thread) {
  const auto is_figure = [](const Json& value) {
    return value.is_number() && value.get<double>() >= 0 && value.get<double>() <= 1e9;
  };
  std::vector<Block> blocks;
  for (const Json& block : thread) {
    if (!block.is_array() || block.size() < 4 ||
        !std::all_of(block.begin(), block.begin() + 4, is_figure)) {
      refuse_report("its \"timeline\" has a block that is not [start, end, tasks, speed]");
    }
    blocks.push_back({block[0].get<double>(), block[1].get<double>(), block[2].get<int>(),
                      block[3].get<double>()});
  }
  return blocks;
}

void read_saved(const Json& json, SavedReport& report) {
  if (json.contains("stress")) refuse_report("it is a stress test, which has no samples");
  read_setup(field(json, "context", &Json::is_object, "an object"), report);
  report.rows =
      rows_in(field(json, "results", &Json::is_array, "a list"), report.setup.workload.solutions);
  if (json.contains("scores") && !json.at("scores").is_null()) {
    report.scores = scores_in(field(json, "scores", &Json::is_object, "an object"));
  }
  if (report.rows.empty() && !report.scores) refuse_report("its \"results\" is empty");
  for (const Json& thread : list_in(json, "timeline")) report.timeline.push_back(blocks_in(thread));
  report.complete = text_in(json, "complete") != "false";
  for (const Json& warning : list_in(json, "warnings")) {
    report.setup.warnings.push_back(flattened(warning));
  }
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
