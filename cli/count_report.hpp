// What count, merge and audit have in common: some options, and how they show their results.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/progress_bar.hpp"
#include "parallel/counting.hpp"
#include "parallel/estimate.hpp"

namespace nqueens::cli {

// What the work may use, and how it is watched.
struct WorkOptions {
  std::uint64_t memory = 0;
  int threads = 0;
  std::string simd;
  std::optional<double> timeout;
  ShowProgress progress = ShowProgress::on_terminal;
};

void add_work(CLI::App& app, WorkOptions& options);
CLI::Option* add_unique(CLI::App& app, bool& unique);
CLI::Option* add_verify(CLI::App& app, bool& verify);
CLI::Option* add_files(CLI::App& app, std::vector<std::string>& names);

// Refuses an empty list. "-" is standard input.
std::vector<std::filesystem::path> read_files(const std::vector<std::string>& names);

void show_progress(ProgressBar& bar, int n, const CountProgress& progress);

void print_outcome_json(int n, const CountSettings& settings, const CountOutcome& outcome);
void print_estimate_json(int n, const CountSettings& settings, const Estimate& estimate);

// One line, with its newline.
std::string estimate_as_text(int n, const CountSettings& settings, const Estimate& estimate);

}  // namespace nqueens::cli
