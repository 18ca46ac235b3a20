#include "cli/options/common_options.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <filesystem>
#include <memory>
#include <random>
#include <stdexcept>
#include <utility>

#include "cli/options/validators.hpp"
#include "cli/options/values.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/output.hpp"
#include "cli/terminal/output_files.hpp"
#include "nqueens/options.hpp"
#include "nqueens/units.hpp"

namespace nqueens::cli {
namespace {

// `parse` is given no name for its messages, because CLI11 adds the option's.
template <class Parse>
CLI::Validator rewrite_with(Parse parse) {
  const auto rewrite = [parse](std::string& text) -> std::string {
    try {
      text = fmt::to_string(parse(text, ""));
      return "";
    } catch (const std::invalid_argument& refusal) {
      return refusal.what();
    }
  };
  return {rewrite, ""};
}

}  // namespace

CLI::Validator whole_number(std::uint64_t least, std::uint64_t most) {
  return rewrite_with([=](std::string_view text, std::string_view name) {
    return parse_number(name, text, least, most);
  });
}

CLI::Validator duration() { return rewrite_with(parse_duration); }

CLI::Validator byte_size() { return rewrite_with(parse_size); }

CLI::Validator file_name() {
  const auto check = [](const std::string& text) {
    // A checkpoint that already exists opens under any name.
    if (std::error_code ignored; !std::filesystem::exists(text, ignored)) {
      require_ending("a count or a merge", text, "ckpt");
    }
    return text.empty() || text == "-" ? fmt::format("must name a file, not '{}'", text) : "";
  };
  return {check, ""};
}

CLI::Option* add_text(CLI::App& app, const std::string& names, std::optional<std::string>& text,
                      const std::string& help) {
  const auto store = [&text](const std::string& value) { text = value; };
  return app.add_option_function<std::string>(names, store, help)->type_name("");
}

CLI::Option* add_threads(CLI::App& app, int& threads) {
  const auto store = [&threads](int value) { allow_threads(threads = value); };
  return app.add_option_function<int>("-t,--threads", store, "Threads (default: all available)")
      ->type_name("T")
      ->transform(whole_number(1, max_threads));
}

void allow_threads(int threads) {
  constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
  static std::unique_ptr<tbb::global_control> limit;
  if (threads == 1 || std::cmp_less_equal(threads, tbb::global_control::active_value(parallelism)))
    return;
  limit.reset();  // of two controls, the lower would hold
  limit = std::make_unique<tbb::global_control>(parallelism, threads);
}

CLI::Option* add_simd(CLI::App& app, std::string& name) {
  return app.add_option("--simd", name, "Vector target: scalar, or one from 'info'")
      ->type_name("NAME");
}

CLI::Option* add_engine(CLI::App& app, Engine& engine) {
  const auto store = [&engine](const std::string& value) { engine = parse_engine(value); };
  return app.add_option_function<std::string>("--engine", store, "auto (default), dfs or join")
      ->type_name("E");
}

CLI::Option* add_memory(CLI::App& app, std::uint64_t& bytes) {
  return app.add_option("--memory", bytes, "Limit for all threads, such as 512M or 4G")
      ->type_name("SIZE")
      ->transform(byte_size());
}

CLI::Option* add_timeout(CLI::App& app) {
  return app
      .add_option_function<double>("--timeout", start_timeout,
                                   "Give up after this long, such as 90s, 10m or 2h")
      ->type_name("DURATION")
      ->transform(duration());
}

CLI::Option* add_output(CLI::App& app, std::optional<std::string>& path) {
  return add_text(app, "-o,--output", path, "Write to a file")->type_name("FILE");
}

CLI::Option* add_json(CLI::App& app, bool& json) {
  return app.add_flag("--json", json, "Print one JSON object a line");
}

void add_progress(CLI::App& app, ShowProgress& show) {
  CLI::Option* const always = app.add_flag_callback(
      "--progress", [&show] { show = ShowProgress::always; }, "Show progress, even off a terminal");
  CLI::Option* const never = app.add_flag_callback(
      "--no-progress", [&show] { show = ShowProgress::never; }, "Never show progress");
  always->excludes(never);
}

std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed) {
  if (seed) return *seed;
  const std::uint64_t fresh = std::random_device()();
  say("using --seed " + std::to_string(fresh));
  return fresh;
}

}  // namespace nqueens::cli
