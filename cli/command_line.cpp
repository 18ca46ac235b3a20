#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cli {
namespace {

std::vector<Command>& commands() {
  static std::vector<Command> registered;
  return registered;
}

// The name that Arguments files the option under.
std::string last_name(const Option& option) {
  return std::string(option.names.substr(option.names.rfind(',') + 1));
}

// Every value is taken as text: CLI11 would read 010 as eight, and wrap -1 round.
void describe(const Command& command, CLI::App& program) {
  CLI::App& app = *program.add_subcommand(std::string(command.name), std::string(command.summary));
  app.footer(fmt::format("Examples:\n{}", command.examples))->allow_extras();
  for (const Option& option : command.options) {
    const std::string names(option.names);
    const std::string help(option.help);
    if (option.value_name.empty()) {
      app.add_flag(names, help)->disable_flag_override();
      continue;
    }
    CLI::Option& added = *app.add_option(names, help);
    if (names.starts_with('-')) added.type_name(std::string(option.value_name));
    if (option.value_name.ends_with("...")) added.expected(1, -1)->allow_extra_args();
  }
}

std::string accepted_by(const Command& command) {
  std::vector<std::string> names;
  names.reserve(command.options.size());
  for (const Option& option : command.options) names.push_back(last_name(option));
  return fmt::format("{} accepts {}", command.name, fmt::join(names, ", "));
}

Arguments collect(const Command& command, const CLI::App& app) {
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    throw std::invalid_argument(
        fmt::format("unexpected argument '{}': {}", extra, accepted_by(command)));
  }
  Arguments::Values values;
  for (const Option& option : command.options) {
    const CLI::Option& parsed = *app.get_option(last_name(option));
    if (parsed.count() > 0) values[last_name(option)] = parsed.results();
  }
  return Arguments(std::move(values));
}

int parse_and_run(std::string_view name, int argc, const char* const* argv) {
  const std::string version = fmt::format("{} {}", name, NQUEENS_VERSION);
  CLI::App program("Count, list and solve N-Queens on all cores.", std::string(name));
  program.set_version_flag("--version", version);
  program.require_subcommand(0, 1)->allow_extras();
  std::ranges::sort(commands(), {}, &Command::position);
  std::vector<std::string_view> names;
  std::string examples;
  for (const Command& command : commands()) {
    describe(command, program);
    program.get_subcommand(std::string(command.name))->set_version_flag("--version", version);
    names.push_back(command.name);
    examples += command.examples.substr(0, command.examples.find('\n') + 1);
  }
  program.footer(fmt::format("Examples:\n{}\nFor more: {} COMMAND --help", examples, name));

  try {
    program.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    print(program.help());
    return exit_done;
  } catch (const CLI::CallForVersion&) {
    print(version + "\n");
    return exit_done;
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(fmt::format("{} (see --help)", error.what()));
  }

  const std::vector<std::string> extras = program.remaining();
  for (const Command& command : commands()) {
    const CLI::App& app = *program.get_subcommand(std::string(command.name));
    if (app.parsed() && extras.empty()) return command.run(collect(command, app));
  }
  throw std::invalid_argument(
      fmt::format("{}: start with one of {}, or --help",
                  extras.empty() ? "no command" : fmt::format("'{}' is not a command", extras[0]),
                  fmt::join(names, ", ")));
}

int fail(const std::exception& error, ExitStatus status) {
  say(error.what());
  return status;
}

}  // namespace

Registration::Registration(Command command) { commands().push_back(std::move(command)); }

int run_command_line(std::string_view program, int argc, const char* const* argv) {
  // Both would kill the process. As errors from write() they can be reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return parse_and_run(program, argc, argv);
  } catch (const ReaderGone&) {
    return exit_by_signal + SIGPIPE;
  } catch (const VerificationError& error) {
    return fail(error, exit_no);
  } catch (const std::invalid_argument& error) {
    return fail(error, exit_usage);
  } catch (const Cancelled& error) {
    return fail(error, exit_incomplete);
  } catch (const std::bad_alloc&) {
    return fail(ResourceError("out of memory"), exit_machine);
  } catch (const std::exception& error) {
    return fail(error, exit_machine);
  }
}

}  // namespace nqueens::cli
