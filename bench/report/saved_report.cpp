#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "bench/report/fields.hpp"
#include "bench/report/records.hpp"
#include "text/escape.hpp"

namespace nqueens::scaling {
namespace {

// The ordered Json of the writers would take quadratic time to parse an object with many keys.
using Saved = nlohmann::json;

[[noreturn]] void refuse_report(const std::string& cause) { throw std::invalid_argument(cause); }

// The message without its opening, which is like "[json.exception.parse_error.101] ".
std::string cause_in(const Saved::exception& error) {
  const std::string_view what = error.what();
  return fmt::format("{:.200}", printable(what.substr(what.find("] ") + 2)));
}

// PowerShell saves a program's output as UTF-16, with a byte-order mark.
std::string as_utf8(std::string_view bytes) {
  const auto size = static_cast<int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  const char* const marked = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status);
  std::string text;
  return icu::UnicodeString(bytes.data(), size, marked != nullptr ? marked : "UTF-8")
      .toUTF8String(text);
}

Saved parse_json(const std::string& text) {
  // Each bracket costs about 100 bytes once it is parsed. The largest timeline has under 100,000.
  if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > 500'000) {
    refuse_report("it has more entries than any report");
  }
  try {
    return Saved::parse(text);
  } catch (const Saved::exception& error) {
    refuse_report(fmt::format("only JSON can be compared ({})", cause_in(error)));
  }
}

// Returns null if the field is missing, as many are in the reports of older releases.
const Saved& field_of(const Saved& object, const std::string& name) {
  static const Saved missing;
  return object.contains(name) ? object.at(name) : missing;
}

// A field that is missing or null leaves `variable` as it is.
template <class Value>
void read_field(const Saved& object, const std::string& name, Value& variable);

template <class Value>
void read_value(const Saved& saved, Value& variable) {
  saved.get_to(variable);
}

void read_value(const Saved& saved, std::optional<double>& number) { number = saved.get<double>(); }

void read_value(const Saved& saved, Count& count) {
  count = parse_count(saved.get<std::string>()).value_or(0);
}

template <class Struct>
  requires std::same_as<Struct, CoreKind> || std::same_as<Struct, Cache>
void read_value(const Saved& list, std::vector<Struct>& items) {
  for (const Saved& item : list) {
    visit_fields(items.emplace_back(),
                 [&](const char* name, auto& variable) { read_field(item, name, variable); });
  }
}

template <class Value>
void read_field(const Saved& object, const std::string& name, Value& variable) {
  try {
    if (const Saved& saved = field_of(object, name); !saved.is_null()) read_value(saved, variable);
  } catch (const Saved::exception& error) {
    refuse_report(fmt::format("its \"{}\" cannot be read: {}", name, cause_in(error)));
  }
}

// For a field without which a report cannot be compared.
template <class Value>
Value required(const Saved& object, const std::string& name) {
  Value value{};
  read_field(object, name, value);
  if (value == Value{}) refuse_report(fmt::format("it has no \"{}\"", name));
  return value;
}

int thread_count(const Saved& result, const std::string& name) {
  double count = 0;
  read_field(result, name, count);
  if (count >= 1 && count <= max_threads) return static_cast<int>(count);
  refuse_report(fmt::format("its \"{}\" is {}, not from 1 to {}", name, count, max_threads));
}

// `wanted` says what each figure should be, such as "a score".
void check_figures(const std::vector<double>& figures, const std::string& name,
                   const char* wanted) {
  if (figures.size() > max_repeat) {
    refuse_report(fmt::format("its \"{}\" has more than {} entries", name, max_repeat));
  }
  for (const double figure : figures) {
    if (figure >= 1e-9 && figure <= 1e12) continue;
    refuse_report(fmt::format("its \"{}\" has {}, which is not {}", name, figure, wanted));
  }
}

Setup setup_in(const Saved& context) {
  for (const char* name : {"workload", "version"}) required<std::string>(context, name);
  required<std::uint64_t>(context, "tasks");
  required<Count>(context, "solutions");
  Setup setup;
  visit_fields(setup,
               [&](const char* name, auto& variable) { read_field(context, name, variable); });
  return setup;
}

// A report has the busy time of a median run only, so every sample is given the same busy share.
Series series_in(const Saved& result) {
  Series series{thread_count(result, "threads"), {}};
  const int threads_ran = thread_count(result, "threads_ran");
  const auto samples = required<std::vector<double>>(result, "samples");
  check_figures(samples, "samples", "a time in seconds");
  double median_seconds = median(samples);
  double busy_seconds = series.threads * median_seconds;
  double cpu_share = 1;
  read_field(result, "median_seconds", median_seconds);
  read_field(result, "busy_seconds", busy_seconds);
  read_field(result, "cpu_share", cpu_share);
  check_figures({median_seconds, busy_seconds}, "results", "a time in seconds");
  for (const double seconds : samples) {
    const double busy = seconds * std::min<double>(busy_seconds / median_seconds, series.threads);
    series.samples.push_back({seconds, busy, cpu_share * busy, threads_ran});
  }
  return series;
}

std::vector<Row> rows_in(const Saved& results, Count solutions) {
  std::vector<Series> all;
  for (const Saved& result : results) all.push_back(series_in(result));
  std::ranges::sort(all, {}, &Series::threads);
  const auto twin = std::ranges::adjacent_find(all, {}, &Series::threads);
  if (twin != all.end())
    refuse_report(fmt::format("it has two results for {} threads", twin->threads));
  return summarise(all, solutions);
}

// The stated figure is the score. The samples only say how noisy it is, so they are centred on it.
Score score_in(const Saved& scores, const std::string& name) {
  Score score;
  read_field(scores, name, score.value);
  read_field(scores, name + "_samples", score.samples);
  if (score.samples.empty()) score.samples = {score.value};
  check_figures({score.value}, name, "a score");
  check_figures(score.samples, name + "_samples", "a score");
  const double scale = score.value / median(score.samples);
  for (double& sample : score.samples) sample *= scale;
  return score;
}

Scores scores_in(const Saved& saved) {
  Scores scores{.workload = required<std::string>(saved, "workload"),
                .one_thread = score_in(saved, "one_thread"),
                .all_threads = score_in(saved, "all_threads")};
  read_field(saved, "n", scores.n);
  read_field(saved, "threads", scores.all_threads.threads);
  return scores;
}

Timeline timeline_in(const Saved& report) {
  std::vector<std::vector<std::vector<double>>> threads;
  read_field(report, "timeline", threads);
  const auto is_figure = [](double figure) { return figure >= 0 && figure <= 1e9; };
  Timeline timeline;
  for (const auto& blocks : threads) {
    timeline.emplace_back();
    for (const std::vector<double>& block : blocks) {
      if (block.size() < 4 || !std::ranges::all_of(block, is_figure)) {
        refuse_report("its \"timeline\" has a block that is not [start, end, tasks, speed]");
      }
      timeline.back().push_back({block[0], block[1], static_cast<int>(block[2]), block[3]});
    }
  }
  return timeline;
}

ScalingReport report_in(const Saved& saved) {
  if (saved.contains("stress")) refuse_report("it is a stress test, which has no samples");
  if (!saved.contains("context")) refuse_report("it has no \"context\"");
  ScalingReport report;
  report.setup = setup_in(saved.at("context"));
  report.rows = rows_in(field_of(saved, "results"), report.setup.workload.solutions);
  if (!field_of(saved, "scores").is_null()) report.scores = scores_in(saved.at("scores"));
  if (report.rows.empty() && !report.scores) refuse_report("it has no \"results\"");
  report.timeline = timeline_in(saved);
  read_field(saved, "complete", report.complete);
  read_field(saved, "warnings", report.setup.warnings);
  return report;
}

}  // namespace

SavedReport parse_report(std::string_view bytes, const std::string& file) {
  try {
    if (bytes.size() > largest_report) {
      refuse_report(fmt::format("it is larger than {} MB", largest_report >> 20));
    }
    return {report_in(parse_json(as_utf8(bytes))), file, file};
  } catch (const std::invalid_argument& cause) {
    throw std::invalid_argument(fmt::format("'{}' is not a report as 'bench -o FILE' saves it: {}",
                                            printable(file), cause.what()));
  }
}

}  // namespace nqueens::scaling
