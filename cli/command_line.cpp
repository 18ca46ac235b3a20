#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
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
#include "text/escape.hpp"

namespace nqueens::cli {
namespace {

std::string program_as_called;

const Command& command_named(const std::string& program, const std::string& word) {
  if (commands().contains(word)) return commands().at(word);
  std::vector<std::string> names;
  for (const auto& [name, command] : commands()) names.emplace_back(name);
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

bool asks_for_help(const std::string& word) {
  return word == "help" || word == "--help" || word == "-h";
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

int show(std::string_view text) {
  print(text);
  return exit_done;
}

int parse_and_run(const std::string& program, int argc, const char* const* argv) {
  const std::string version = fmt::format("{} {}\n", program, nqueens::version());
  const std::string word = argc > 1 ? argv[1] : "help";
  if (word == "--version") return show(version);
  if (asks_for_help(word)) {
    const std::string topic = argc > 2 ? argv[2] : "help";
    if (asks_for_help(topic) || topic == "all") return show(program_help(program, topic == "all"));
    return show(command_help(program, command_named(program, topic)));
  }
  const Command& command = command_named(program, word);
  const std::unique_ptr<CLI::App> app = command.make_parser();
  try {
    app->parse(argc - 1, argv + 1);
  } catch (const CLI::CallForHelp&) {
    return show(command_help(program, command));
  } catch (const CLI::CallForVersion&) {
    return show(version);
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

bool needs_no_quotes(unsigned char byte) {
  return std::isalnum(byte) != 0 ||
         std::string_view("-_./:,+@").find(static_cast<char>(byte)) != std::string_view::npos;
}

std::string shell_word(const std::string& word) {
  if (!word.empty() && std::ranges::all_of(word, needs_no_quotes)) return word;
  std::string quoted;
  if (printable(word) == word) {
    for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return "'" + quoted + "'";
  }
  // Control characters cannot be shown, but bash and zsh read them in this form.
  for (const char letter : word) {
    const auto byte = static_cast<unsigned char>(letter);
    quoted += needs_no_quotes(byte) ? std::string(1, letter) : fmt::format("\\x{:02x}", byte);
  }
  return "$'" + quoted + "'";
}

}  // namespace

std::unique_ptr<CLI::App> Command::make_parser() const {
  auto app = std::make_unique<CLI::App>("", std::string(heading.name));
  app->allow_extras();
  app->option_defaults()->disable_flag_override();  // no --json=false
  app->set_help_flag("-h,--help", "Show this help");
  app->set_version_flag("--version", nqueens::version(), "Show the version");
  declare(*app);
  return app;
}

std::map<std::string_view, Command>& commands() {
  static std::map<std::string_view, Command> registered;
  return registered;
}

int run_command_line(const std::string& program, int argc, const char* const* argv) {
  program_as_called = argc > 0 && *argv[0] != '\0' ? argv[0] : program;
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

std::string command_to_copy(const std::vector<std::string>& words) {
  std::string command = shell_word(program_as_called);
  for (const std::string& word : words) command += ' ' + shell_word(word);
  return command;
}

std::string as_argument(const std::filesystem::path& path) {
  return (path.string().starts_with('-') ? "./" : "") + path.string();
}

}  // namespace nqueens::cli
