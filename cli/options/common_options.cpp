#include "cli/options/common_options.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <limits>
#include <memory>
#include <random>
#include <stdexcept>
#include <utility>

#include "cli/terminal/output.hpp"
#include "nqueens/units.hpp"

namespace nqueens::cli {

std::uint64_t parse_number(std::string_view name, std::string_view text, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error == std::errc() && stop == end && value >= least && value <= most) return value;
  throw std::invalid_argument(
      fmt::format("{} must be a whole number from {} to {}, not '{}'", name, least, most, text));
}

int parse_int(std::string_view name, std::string_view text, int least, int most) {
  return static_cast<int>(parse_number(name, text, least, most));
}

std::uint64_t any_number(std::string_view text, std::string_view name) {
  return parse_number(name, text, 0, std::numeric_limits<std::uint64_t>::max());
}

std::filesystem::path parse_checkpoint_name(const std::string& text, std::string_view name) {
  if (text.empty() || text == "-") {
    throw std::invalid_argument(fmt::format("{} must name a file, not '{}'", name, text));
  }
  // A checkpoint that already exists opens under any name.
  std::error_code unknown;
  if (!std::filesystem::exists(text, unknown)) require_ending(name, text, "ckpt");
  return text;
}

CLI::Option* add_option(CLI::App& app, const std::string& usage, const StoreValue& store,
                        const std::string& help) {
  const std::size_t space = usage.find(' ');
  const std::string names = usage.substr(0, space);
  const std::string long_name = names.substr(names.rfind(',') + 1);
  const auto store_text = [=](const std::string& text) { store(text, long_name); };
  return app.add_option_function<std::string>(names, store_text, help)
      ->type_name(space == std::string::npos ? "" : usage.substr(space + 1));
}

CLI::Option* add_engine(CLI::App& app, Engine& engine) {
  return add_value(app, "--engine E", engine, parse_engine, "auto (default), dfs or join");
}

CLI::Option* add_output(CLI::App& app, std::optional<std::string>& path) {
  return add_text(app, "-o,--output FILE", path, "Write to a file");
}

void add_json(CLI::App& app, bool& json) {
  app.add_flag("--json", json, "Print one JSON object a line");
}

void add_simd(CLI::App& app, std::string& name) {
  add_text(app, "--simd NAME", name, "Vector instructions: scalar, or a name from 'info'");
}

void add_progress(CLI::App& app, ShowProgress& show) {
  CLI::Option* const always = app.add_flag_callback(
      "--progress", [&show] { show = ShowProgress::always; }, "Show progress, even off a terminal");
  CLI::Option* const never = app.add_flag_callback(
      "--no-progress", [&show] { show = ShowProgress::never; }, "Never show progress");
  always->excludes(never);
}

void add_timeout(CLI::App& app) {
  const auto start = [](const std::string& text, std::string_view name) {
    set_timeout(parse_duration(text, name));
  };
  add_option(app, "--timeout DURATION", start, "Give up after this long, such as 90s, 10m or 2h");
}

void add_unique_and_verify(CLI::App& app, bool& unique, bool& verify) {
  app.add_flag("--unique", unique, "Count up to rotation and reflection");
  app.add_flag("--verify", verify, "Recompute a sample by another route, and list the checks made");
}

void add_work(CLI::App& app, WorkArguments& arguments) {
  const auto store_threads = [&arguments](const std::string& text, std::string_view name) {
    arguments.options.threads = parse_int(name, text, 1, max_threads);
    allow_threads(arguments.options.threads);
  };
  add_option(app, "-t,--threads T", store_threads, "Threads (default: all available)");
  add_timeout(app);
  add_progress(app, arguments.progress);
}

void add_counting_work(CLI::App& app, WorkArguments& arguments) {
  add_work(app, arguments);
  add_value(app, "--memory SIZE", arguments.options.memory, parse_size,
            "Limit for all threads, such as 512M or 4G");
  add_simd(app, arguments.options.simd);
}

CLI::Option* add_files(CLI::App& app, std::vector<std::string>& names) {
  return app.add_option("FILE", names, "Checkpoints of one count, in any order");
}

std::vector<std::filesystem::path> read_files(const std::vector<std::string>& names) {
  if (names.empty()) throw std::invalid_argument("FILE is missing: give one or more checkpoints");
  std::vector<std::filesystem::path> paths(names.begin(), names.end());
  for (std::filesystem::path& path : paths) {
    if (path == "-") path = "/dev/stdin";
  }
  return paths;
}

void allow_threads(int threads) {
  constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
  static std::unique_ptr<tbb::global_control> limit;
  if (threads <= 1 || std::cmp_less_equal(threads, tbb::global_control::active_value(parallelism)))
    return;
  limit.reset();  // while two limits exist, TBB obeys the lower
  limit = std::make_unique<tbb::global_control>(parallelism, threads);
}

std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed) {
  if (seed) return *seed;
  const std::uint64_t fresh = std::random_device()();
  say("using --seed " + std::to_string(fresh));
  return fresh;
}

}  // namespace nqueens::cli
