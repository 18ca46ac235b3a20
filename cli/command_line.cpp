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
#include "cli/help.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/nqueens.hpp"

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

std::string& first_argument() {
  static std::string given;
  return given;
}

const Command& command_named(const std::string& program, const std::string& word) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.heading.name == word) return command;
    names.emplace_back(command.heading.name);
  }
  names.emplace_back("help");
  std::string advice = fmt::format("start with one of {}", fmt::join(names, ", "));
  names.emplace_back("--version");
  if (const auto nearest = nearest_word(word, names)) {
    advice = fmt::format("did you mean '{}'?", *nearest);
  } else if (!word.empty() && word.find_first_not_of("0123456789.") == std::string::npos) {
    advice = fmt::format("did you mean '{} count {}'?", program, word);
  }
  throw std::invalid_argument(fmt::format("'{}' is not a command: {}", word, advice));
}

std::unique_ptr<CLI::App> parser_of(const Command& command) {
  auto app = std::make_unique<CLI::App>("", std::string(command.heading.name));
  app->allow_extras();
  app->option_defaults()->disable_flag_override();  // no --json=false
  app->set_help_flag("-h,--help", "Show this help");
  app->set_version_flag("--version", nqueens::version(), "Show the version");
  command.declare(*app);
  return app;
}

// The topic is a command's name, "all", or "" for the program as a whole.
std::string help_on(const std::string& program, const std::string& topic) {
  const bool is_general = topic.empty() || topic == "help" || topic == "--help" || topic == "-h";
  if (!is_general && topic != "all") {
    const Command& command = command_named(program, topic);
    return command_help(program, command.heading, *parser_of(command));
  }
  std::vector<Heading> headings;
  std::string sections;
  for (const Command& command : commands()) {
    headings.push_back(command.heading);
    if (is_general) continue;
    // help2man starts a section at a title between asterisks.
    sections += fmt::format("\n*{}*\n\n{}", command.heading.name,
                            command_help(program, command.heading, *parser_of(command)));
  }
  const std::string overview = program_help(program, headings);
  return is_general ? overview : with_prompts(overview + sections);
}

// CLI11's own refusal would not say what is accepted.
void refuse_extras(const CLI::App& app) {
  std::vector<std::string> extras = app.remaining();
  std::erase(extras, "--");
  if (extras.empty()) return;
  std::vector<std::string> options;
  std::vector<std::string> accepted;
  for (const CLI::Option* option : app.get_options()) {
    if (option->nonpositional()) options.push_back(option->get_name());
    if (option == app.get_help_ptr() || option == app.get_version_ptr()) continue;
    accepted.push_back(option->get_name());
  }
  const std::optional<std::string> nearest = nearest_word(extras.front(), options);
  throw std::invalid_argument(fmt::format(
      "unexpected argument '{}': {}", extras.front(),
      nearest ? fmt::format("did you mean '{}'?", *nearest)
              : fmt::format("{} accepts {}", app.get_name(), fmt::join(accepted, ", "))));
}

// CLI11 puts a colon between an option's name and its validator's "must be ...".
std::string as_sentence(std::string message) {
  const std::size_t colon = message.find(": must ");
  return colon == std::string::npos ? message : message.erase(colon, 1);
}

int show(std::string_view text) {
  print(text);
  return exit_done;
}

int parse_and_run(const std::string& program, int argc, const char* const* argv) {
  std::ranges::sort(commands(), {},
                    [](const Command& command) { return command.heading.position; });
  const std::string version = fmt::format("{} {}\n", program, nqueens::version());
  const std::string word = argc > 1 ? argv[1] : "help";
  if (word == "--version") return show(version);
  if (word == "help" || word == "--help" || word == "-h") {
    return show(help_on(program, argc > 2 ? argv[2] : ""));
  }
  const Command& command = command_named(program, word);
  const std::unique_ptr<CLI::App> app = parser_of(command);
  try {
    app->parse(argc - 1, argv + 1);
  } catch (const CLI::CallForHelp&) {
    return show(command_help(program, command.heading, *app));
  } catch (const CLI::CallForVersion&) {
    return show(version);
  } catch (const CLI::ValidationError& error) {
    throw std::invalid_argument(as_sentence(error.what()));
  } catch (const CLI::ExcludesError& error) {
    throw std::invalid_argument(fmt::format("{}: give only one of them, not both", error.what()));
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(fmt::format("{} (see --help)", error.what()));
  }
  refuse_extras(*app);
  return command.run();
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

const std::string& program_as_called() { return first_argument(); }

bool has_command(std::string_view name) {
  return std::ranges::any_of(commands(),
                             [&](const Command& each) { return each.heading.name == name; });
}

int run_command_line(std::string_view program, int argc, const char* const* argv) {
  first_argument() = argc > 0 && *argv[0] != '\0' ? argv[0] : program;
  try {
    return parse_and_run(std::string(program), argc, argv);
  } catch (const ReaderGone&) {
    return exit_by_signal + SIGPIPE;
  } catch (const VerificationError& error) {
    return fail(error, exit_no);
  } catch (const std::invalid_argument& error) {
    return fail(error, exit_usage);
  } catch (const Cancelled& error) {
    return fail(error, exit_incomplete);
  } catch (const GaveUp& error) {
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
