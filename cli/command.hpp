// How a command describes itself. Only command_line.cpp sees the parsing library.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens::cli {

enum ExitStatus : int {
  exit_done = 0,
  exit_no = 1,          // also VerificationError
  exit_usage = 2,       // std::invalid_argument
  exit_incomplete = 3,  // also Cancelled
  exit_machine = 4,     // ResourceError, std::bad_alloc and anything unforeseen
  exit_by_signal = 128  // plus the signal's number
};

// {"-t,--threads", "T", ...} takes a value and {"--json", "", ...} is a flag. A name without
// dashes is positional, and takes any number of values if its value name ends in "...".
struct Option {
  std::string_view names;
  std::string_view value_name;
  std::string_view help;
};

// What was typed, as text, under each option's last name. values.hpp converts it.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  explicit Arguments(Values values) : values_(std::move(values)) {}

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }

  [[nodiscard]] std::vector<std::string> all(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::vector<std::string>() : found->second;
  }

  [[nodiscard]] std::optional<std::string> text(std::string_view name) const {
    if (!has(name)) return std::nullopt;
    return all(name).back();
  }

 private:
  Values values_;
};

struct Command {
  int position;  // in the help
  std::string_view name;
  std::string_view summary;
  std::vector<Option> options;
  std::string_view examples;
  int (*run)(const Arguments&);
};

// Each file in commands/ defines one of these, so a program has the commands that it links.
struct Registration {
  explicit Registration(Command command);
};

// Parses, runs the command, and turns what it throws into a message and an exit status.
int run_command_line(std::string_view program, int argc, const char* const* argv);

}  // namespace nqueens::cli
