// What the commands on long counts have in common: their options, and how their work is watched.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::cli {

struct WorkArguments {
  std::uint64_t memory = 0;
  int threads = 0;
  std::string simd;
  ShowProgress progress = ShowProgress::on_terminal;
};

void add_work(CLI::App& app, WorkArguments& arguments);
CLI::Option* add_unique(CLI::App& app, bool& unique);
CLI::Option* add_verify(CLI::App& app, bool& verify);
CLI::Option* add_files(CLI::App& app, std::vector<std::string>& names);

// Refuses an empty list. "-" is standard input.
std::vector<std::filesystem::path> read_files(const std::vector<std::string>& names);

// Joins the library's work to the terminal: signals and --timeout stop it, and its progress and
// notices go to standard error.
class Work {
 public:
  explicit Work(const WorkArguments& arguments);

  // They refer to this object.
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] ProgressBar& bar() { return bar_; }

  // Says "timed out: STATE", or the like, and returns the exit status.
  int report_stop(std::string_view state);

 private:
  Interrupt interrupt_;
  ProgressBar bar_;
  Options options_;
};

}  // namespace nqueens::cli
