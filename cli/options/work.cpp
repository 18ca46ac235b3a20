#include "cli/options/work.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <stdexcept>

#include "cli/options/common_options.hpp"

namespace nqueens::cli {

void add_work(CLI::App& app, WorkArguments& arguments) {
  add_memory(app, arguments.memory);
  add_threads(app, arguments.threads);
  add_simd(app, arguments.simd);
  add_timeout(app);
  add_progress(app, arguments.progress);
}

CLI::Option* add_unique(CLI::App& app, bool& unique) {
  return app.add_flag("--unique", unique, "Count up to rotation and reflection");
}

CLI::Option* add_verify(CLI::App& app, bool& verify) {
  return app.add_flag("--verify", verify,
                      "Recompute a sample by another route, and list the checks made");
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

Work::Work(const WorkArguments& arguments)
    : bar_(arguments.progress),
      options_{.threads = arguments.threads,
               .memory = arguments.memory,
               .stop = interrupt_.token(),
               .simd = arguments.simd} {
  options_.notice = [this](std::string_view text) { bar_.say(text); };
  options_.progress = [this](const Progress& now) { bar_.update(now); };
}

int Work::report_stop(std::string_view state) {
  bar_.clear();
  bar_.say(fmt::format("{}: {}", interrupt_.cause(), state));
  return interrupt_.exit_status();
}

}  // namespace nqueens::cli
