// Declaring options to CLI11, and those that several commands share.
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "cli/terminal/work.hpp"

namespace nqueens::cli {

// ---- Values ----
// A parser throws std::invalid_argument. `name` is what its message calls the value.

// Always decimal. CLI11's own conversion would read 010 as eight, and wrap -1 round.
std::uint64_t parse_number(std::string_view name, std::string_view text, std::uint64_t least,
                           std::uint64_t most);
int parse_int(std::string_view name, std::string_view text, int least, int most);

// These two are parsers for add_value.
std::uint64_t any_number(std::string_view text, std::string_view name);
inline auto whole_number(int least, int most) {
  return [=](std::string_view text, std::string_view name) {
    return parse_int(name, text, least, most);
  };
}

// For a checkpoint to write. Refuses "", "-", and a new name whose ending promises another format.
std::filesystem::path parse_checkpoint_name(const std::string& text, std::string_view name);

// ---- Declaring an option that takes a value ----
// `usage` has the option's names and then its value's, as in "-t,--threads T". A variable is left
// as it is if its option is not given.

using StoreValue = std::function<void(const std::string& text, std::string_view name)>;
CLI::Option* add_option(CLI::App& app, const std::string& usage, const StoreValue& store,
                        const std::string& help);

// Stores what `parse` makes of the text. A parser with a second parameter gets the option's name.
template <class Variable, class Parse>
CLI::Option* add_value(CLI::App& app, const std::string& usage, Variable& variable, Parse parse,
                       const std::string& help) {
  const auto store = [&variable, parse](const std::string& text, std::string_view name) {
    if constexpr (std::invocable<Parse, std::string, std::string_view>) {
      variable = parse(text, name);
    } else {
      variable = parse(text);
    }
  };
  return add_option(app, usage, store, help);
}

// Stores the text as it is.
template <class Text>
CLI::Option* add_text(CLI::App& app, const std::string& usage, Text& text,
                      const std::string& help) {
  return add_value(app, usage, text, std::identity(), help);
}

// ---- Shared options ----

CLI::Option* add_engine(CLI::App& app, Engine& engine);
CLI::Option* add_output(CLI::App& app, std::optional<std::string>& path);
void add_json(CLI::App& app, bool& json);
void add_simd(CLI::App& app, std::string& name);
void add_progress(CLI::App& app, ShowProgress& show);  // and --no-progress
void add_timeout(CLI::App& app);                       // calls set_timeout
void add_unique_and_verify(CLI::App& app, bool& unique, bool& verify);

// --threads, --timeout and the options of progress. The second adds --memory and --simd.
void add_work(CLI::App& app, WorkArguments& arguments);
void add_counting_work(CLI::App& app, WorkArguments& arguments);

// The checkpoints that a command reads. `read_files` refuses an empty list, and takes "-" for
// standard input.
CLI::Option* add_files(CLI::App& app, std::vector<std::string>& names);
std::vector<std::filesystem::path> read_files(const std::vector<std::string>& names);

// Lifts TBB's process-wide limit, so that more threads than cores really run. --threads calls it.
void allow_threads(int threads);

// Without a --seed, draws one and names it on standard error, so that the run can be repeated.
std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed);

}  // namespace nqueens::cli
