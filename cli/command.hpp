// How a command joins the program: it declares its options to CLI11, which fills in a struct of the
// command's own, and then runs with that struct.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

// CLI11 takes seconds to compile, so only the files that declare options include it.
namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace nqueens::cli {

enum ExitStatus : int {
  exit_done = 0,
  exit_no = 1,          // also VerificationError
  exit_usage = 2,       // std::invalid_argument
  exit_incomplete = 3,  // also Cancelled
  exit_machine = 4,     // ResourceError, std::bad_alloc and anything unforeseen
  exit_by_signal = 128  // plus the signal's number
};

struct Heading {
  int position;  // in the program's help
  std::string_view name;
  std::string_view summary;
  std::string_view examples;  // the first line is also shown in the program's help
};

// Each file in commands/ defines one of these, so a program has the commands that it links.
class Registration {
 public:
  template <class Options>
  Registration(const Heading& heading, void (*declare)(CLI::App&, Options&),
               int (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    add(
        heading, [=](CLI::App& app) { declare(app, *options); }, [=] { return run(*options); });
  }

 private:
  static void add(const Heading& heading, std::function<void(CLI::App&)> declare,
                  std::function<int()> run);
};

// For hints: the program's path as the user gave it, and whether it has a command. nqueens-mpi has
// only `count`.
const std::string& program_as_called();
bool has_command(std::string_view name);

// Parses, runs the command, and turns what it throws into a message and an exit status.
int run_command_line(std::string_view program, int argc, const char* const* argv);

}  // namespace nqueens::cli
