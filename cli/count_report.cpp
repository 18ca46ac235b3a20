#include "cli/count_report.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <stdexcept>

#include "cli/common_options.hpp"
#include "cli/json.hpp"
#include "core/engines.hpp"

namespace nqueens::cli {
namespace {

void print_with_shard(Json object, const CountSettings& settings) {
  if (settings.shard) {
    object["shard"] = fmt::format("{}/{}", settings.shard->index, settings.shard->count);
  }
  print_json(object);
}

double to_microsecond(double seconds) { return std::round(seconds * 1e6) / 1e6; }

std::string format_size(std::uint64_t bytes) {
  const double megabytes = std::ceil(static_cast<double>(bytes) / 0x1p20);
  if (megabytes < 1024) return fmt::format("{:.0f} MB", megabytes);
  return fmt::format("{:.1f} GB", megabytes / 1024);
}

}  // namespace

void add_work(CLI::App& app, WorkOptions& options) {
  add_memory(app, options.memory);
  add_threads(app, options.threads);
  add_simd(app, options.simd);
  add_timeout(app, options.timeout);
  add_progress(app, options.progress);
}

CLI::Option* add_unique(CLI::App& app, bool& unique) {
  return app.add_flag("--unique", unique, "Count up to rotation and reflection");
}

CLI::Option* add_verify(CLI::App& app, bool& verify) {
  return app.add_flag("--verify", verify,
                      "Compare with the published value, and recompute a sample");
}

CLI::Option* add_files(CLI::App& app, std::vector<std::string>& names) {
  return app.add_option("FILE", names, "Checkpoints of one count, in any order")->type_name("");
}

std::vector<std::filesystem::path> read_files(const std::vector<std::string>& names) {
  std::vector<std::filesystem::path> paths;
  paths.reserve(names.size());
  for (const std::string& name : names) {
    paths.emplace_back(name == "-" ? "/dev/stdin" : name);
  }
  if (paths.empty()) throw std::invalid_argument("FILE is missing: give one or more checkpoints");
  return paths;
}

void show_progress(ProgressBar& bar, int n, const CountProgress& progress) {
  bar.update(fmt::format("{} {}", progress.stage, n), progress.fraction, progress.seconds_left);
}

void print_outcome_json(int n, const CountSettings& settings, const CountOutcome& outcome) {
  print_with_shard({{"n", n},
                    {outcome.complete ? "count" : "partial_count", to_string(outcome.sum)},
                    {"complete", outcome.complete},
                    {"unique", settings.unique && outcome.complete},
                    {"verified", settings.verify && outcome.complete},
                    {"engine", engine_name(outcome.engine)},
                    {"threads", outcome.threads},
                    {"simd", outcome.simd.name},
                    {"seconds", to_microsecond(outcome.seconds)},
                    {"tasks", outcome.tasks},
                    {"tasks_done", outcome.tasks_done}},
                   settings);
}

void print_estimate_json(int n, const CountSettings& settings, const Estimate& estimate) {
  print_with_shard({{"n", n},
                    {"complete", false},
                    {"estimated_seconds", to_microsecond(estimate.seconds.expected)},
                    {"low_seconds", to_microsecond(estimate.seconds.low)},
                    {"high_seconds", to_microsecond(estimate.seconds.high)},
                    {"memory_bytes", estimate.memory},
                    {"engine", engine_name(estimate.engine)},
                    {"threads", estimate.threads},
                    {"simd", settings.simd.name},
                    {"tasks", estimate.tasks},
                    {"samples", estimate.samples}},
                   settings);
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
