// How a command joins the program: it declares its options to CLI11, which fills in a struct of the
// command's own, and then runs with that struct.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// CLI11 takes seconds to compile, so only the files that declare options include it.
namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace nqueens::cli {

// The comments name the exceptions that run_command_line turns into each status.
enum ExitStatus : int {
  exit_done = 0,
  exit_no = 1,          // VerificationError
  exit_usage = 2,       // std::invalid_argument
  exit_incomplete = 3,  // Cancelled, GaveUp and TimedOut
  exit_machine = 4,     // ResourceError, std::bad_alloc and anything unforeseen
  exit_by_signal = 128  // plus the signal's number
};

struct Heading {
  std::string_view name;
  std::string_view summary;
  std::string_view examples;  // the first line is also shown in the program's help
};

struct Command {
  Heading heading;
  std::function<void(CLI::App&)> declare;
  std::function<int()> run;

  [[nodiscard]] std::unique_ptr<CLI::App> make_parser() const;
};

// This program's commands, by name. nqueens-mpi has only `count`.
std::map<std::string_view, Command>& commands();

// Each file in commands/ defines one of these, so a program has the commands that it links.
struct Registration {
  template <class Arguments>
  Registration(const Heading& heading, void (*declare)(CLI::App&, Arguments&),
               int (*run)(const Arguments&)) {
    const auto arguments = std::make_shared<Arguments>();
    commands()[heading.name] = {heading, [=](CLI::App& app) { declare(app, *arguments); },
                                [=] { return run(*arguments); }};
  }
};

// Parses, runs the command, and turns what it throws into a message and an exit status.
int run_command_line(const std::string& program, int argc, const char* const* argv);

// A command line that the user can paste into a shell: the program as it was called, and then the
// words, each in quotes if it needs them.
std::string command_to_copy(const std::vector<std::string>& words);

// A path as one of those words. "-x" becomes "./-x", so that it is not taken for an option.
std::string as_argument(const std::filesystem::path& path);

}  // namespace nqueens::cli
