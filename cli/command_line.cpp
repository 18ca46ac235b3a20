#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cli {
namespace {

struct Command {
  Heading heading;
  std::function<void(CLI::App&)> declare;
  std::function<int()> run;
};

std::vector<Command>& commands() {
  static std::vector<Command> registered;
  return registered;
}

void declare_commands(CLI::App& program, const std::string& version) {
  std::ranges::sort(commands(), {},
                    [](const Command& command) { return command.heading.position; });
  std::string first_examples;
  for (const auto& [heading, declare, run] : commands()) {
    CLI::App& app =
        *program.add_subcommand(std::string(heading.name), std::string(heading.summary));
    app.footer(fmt::format("Examples:\n{}", heading.examples));
    declare(app);
    app.set_version_flag("--version", version);
    first_examples += heading.examples.substr(0, heading.examples.find('\n') + 1);
  }
  program.footer(fmt::format("Examples:\n{}\nFor more: {} COMMAND --help", first_examples,
                             program.get_name()));
}

// CLI11's own refusal would not say what is accepted.
void refuse_extras(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr() || option == app.get_version_ptr()) continue;
    names.push_back(option->get_name());
  }
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    throw std::invalid_argument(fmt::format("unexpected argument '{}': {} accepts {}", extra,
                                            app.get_name(), fmt::join(names, ", ")));
  }
}

// CLI11 puts a colon between an option's name and its validator's "must be ...".
std::string as_sentence(std::string message) {
  const std::size_t colon = message.find(": must ");
  return colon == std::string::npos ? message : message.erase(colon, 1);
}

// CLI11 lists all that an option excludes, which buries its meaning. A refusal names the pair.
struct HelpWithoutExclusions final : CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override {
    const std::string text = CLI::Formatter::make_option_opts(option);
    return text.substr(0, text.find(" Excludes:"));
  }
};

// Newer versions of CLI11 reflow the footer as prose, which would break the lines of the examples.
template <class Formatter>
void keep_footer_as_written(Formatter& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); }) {
    formatter.enable_footer_formatting(false);
  }
}

int parse_and_run(std::string_view name, int argc, const char* const* argv) {
  const std::string version = fmt::format("{} {}", name, NQUEENS_VERSION);
  CLI::App program("Count, list and solve N-Queens on all cores.", std::string(name));
  program.set_version_flag("--version", version);
  program.require_subcommand(0, 1)->allow_extras();
  program.option_defaults()->disable_flag_override();  // no --json=false
  program.formatter(std::make_shared<HelpWithoutExclusions>());
  keep_footer_as_written(*program.get_formatter());
  declare_commands(program, version);
  try {
    program.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    print(program.help());
    return exit_done;
  } catch (const CLI::CallForVersion&) {
    print(version + "\n");
    return exit_done;
  } catch (const CLI::ValidationError& error) {
    throw std::invalid_argument(as_sentence(error.what()));
  } catch (const CLI::ExcludesError& error) {
    throw std::invalid_argument(fmt::format("{}: give only one of them, not both", error.what()));
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(fmt::format("{} (see --help)", error.what()));
  }

  const std::vector<std::string> extras = program.remaining();
  std::vector<std::string_view> names;
  for (const Command& command : commands()) {
    names.push_back(command.heading.name);
    const CLI::App& app = *program.get_subcommand(std::string(command.heading.name));
    if (!app.parsed() || !extras.empty()) continue;
    refuse_extras(app);
    return command.run();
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

void Registration::add(const Heading& heading, std::function<void(CLI::App&)> declare,
                       std::function<int()> run) {
  commands().push_back({heading, std::move(declare), std::move(run)});
}

int run_command_line(std::string_view program, int argc, const char* const* argv) {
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
  } catch (const TimedOut& error) {
    return fail(error, exit_incomplete);
  } catch (const std::bad_alloc&) {
    return fail(ResourceError("out of memory"), exit_machine);
  } catch (const std::exception& error) {
    return fail(error, exit_machine);
  }
}

}  // namespace nqueens::cli
