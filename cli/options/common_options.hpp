// Options that several commands share. Each function declares one to CLI11, which checks the value
// and stores it in the variable. A variable keeps its value if its option is not given.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/command.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "nqueens/options.hpp"

namespace nqueens::cli {

// Any text. Bound straight to the variable, CLI11 would take "" to mean that the option is absent.
CLI::Option* add_text(CLI::App& app, const std::string& names, std::optional<std::string>& text,
                      const std::string& help);

// Also calls allow_threads.
CLI::Option* add_threads(CLI::App& app, int& threads);

// Lifts TBB's process-wide limit, so that more threads than cores really run.
void allow_threads(int threads);

// The library checks the name.
CLI::Option* add_simd(CLI::App& app, std::string& name);

CLI::Option* add_engine(CLI::App& app, Engine& engine);
CLI::Option* add_memory(CLI::App& app, std::uint64_t& bytes);
CLI::Option* add_output(CLI::App& app, std::optional<std::string>& path);
CLI::Option* add_json(CLI::App& app, bool& json);

// Calls start_timeout (terminal/interrupt.hpp).
CLI::Option* add_timeout(CLI::App& app);

// --progress and --no-progress.
void add_progress(CLI::App& app, ShowProgress& show);

// Without a --seed, draws one and names it on standard error, so that the run can be repeated.
std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed);

}  // namespace nqueens::cli
