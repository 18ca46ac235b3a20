#include "cli/count_report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "cli/values.hpp"
#include "core/engines.hpp"

namespace nqueens::cli {
namespace {

std::string shard_field(const CountSettings& settings) {
  if (!settings.shard) return "";
  return fmt::format(R"(,"shard":"{}/{}")", settings.shard->index, settings.shard->count);
}

std::string format_size(std::uint64_t bytes) {
  const double megabytes = std::ceil(static_cast<double>(bytes) / 0x1p20);
  if (megabytes < 1024) return fmt::format("{:.0f} MB", megabytes);
  return fmt::format("{:.1f} GB", megabytes / 1024);
}

}  // namespace

std::uint64_t read_memory(const Arguments& arguments) {
  const auto text = arguments.text("--memory");
  return text ? parse_size("--memory", *text) : 0;
}

std::filesystem::path read_checkpoint_path(const Arguments& arguments, std::string_view option) {
  const auto text = arguments.text(option);
  if (text == "" || text == "-") {
    throw std::invalid_argument(fmt::format("{} must name a file, not '{}'", option, *text));
  }
  return text.value_or("");
}

std::vector<std::filesystem::path> read_files(const Arguments& arguments) {
  std::vector<std::filesystem::path> paths;
  for (const std::string& name : arguments.all("FILE")) {
    paths.emplace_back(name == "-" ? "/dev/stdin" : name);
  }
  if (paths.empty()) throw std::invalid_argument("FILE is missing: give one or more checkpoints");
  return paths;
}

void show_progress(ProgressBar& bar, int n, const CountProgress& progress) {
  bar.update(fmt::format("{} {}", progress.stage, n), progress.fraction, progress.seconds_left);
}

std::string outcome_as_json(int n, const CountSettings& settings, const CountOutcome& outcome) {
  return fmt::format(R"({{"n":{},"{}":"{}","complete":{},"unique":{},"verified":{},"engine":"{}",)"
                     R"("threads":{},"simd":"{}","seconds":{:.6f},"tasks":{},"tasks_done":{}{}}})"
                     "\n",
                     n, outcome.complete ? "count" : "partial_count", to_string(outcome.sum),
                     outcome.complete, settings.unique && outcome.complete,
                     settings.verify && outcome.complete, engine_name(outcome.engine),
                     outcome.threads, outcome.simd.name, outcome.seconds, outcome.tasks,
                     outcome.tasks_done, shard_field(settings));
}

std::string estimate_as_json(int n, const CountSettings& settings, const Estimate& estimate) {
  return fmt::format(
      R"({{"n":{},"complete":false,"estimated_seconds":{:.6f},"low_seconds":{:.6f},)"
      R"("high_seconds":{:.6f},"memory_bytes":{},"engine":"{}","threads":{},"simd":"{}",)"
      R"("tasks":{},"samples":{}{}}})"
      "\n",
      n, estimate.seconds.expected, estimate.seconds.low, estimate.seconds.high, estimate.memory,
      engine_name(estimate.engine), estimate.threads, settings.simd.name, estimate.tasks,
      estimate.samples, shard_field(settings));
}

std::string estimate_as_text(int n, const CountSettings& settings, const Estimate& estimate) {
  const std::string shard =
      settings.shard ? fmt::format(", shard {}/{}", settings.shard->index, settings.shard->count)
                     : "";
  return fmt::format(
      "n = {}{}: about {} ({} to {}) and up to {} of memory, with {} on {} thread{}; estimated "
      "from "
      "{} samples of {} tasks\n",
      n, shard, format_duration(estimate.seconds.expected), format_duration(estimate.seconds.low),
      format_duration(estimate.seconds.high), format_size(estimate.memory),
      engine_name(estimate.engine), estimate.threads, estimate.threads == 1 ? "" : "s",
      estimate.samples, estimate.tasks);
}

}  // namespace nqueens::cli
