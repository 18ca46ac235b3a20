#include "cli/help.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <sstream>
#include <vector>

namespace nqueens::cli {
namespace {

struct HelpGroup {
  std::string_view title;
  std::vector<std::string> members;
};

// The help shows what these tables list, in their order. tests/cli/manual_test.sh fails if they
// leave out a command or an option.
const std::vector<HelpGroup> command_groups{
    {"Commands for answers", {"count", "list", "solve", "check"}},
    {"Commands for long counts", {"resume", "status", "merge", "audit"}},
    {"Commands for measuring a CPU", {"bench", "compare", "info"}},
};

const std::vector<HelpGroup> option_groups{
    {"Common options",
     {"--unique", "--limit", "--format", "--json", "--output", "--threads", "--timeout"}},
    {"Puzzles and board files", {"--queens", "--blocked", "--board", "--notation"}},
    {"Choosing what to answer",
     {"--all", "--by-square", "--by-column", "--symmetry", "--white-rows", "--approximate",
      "--skip", "--random", "--uniform", "--sample", "--task", "--seed", "--verify"}},
    {"Choosing what to measure",
     {"--n", "--workload", "--repeat", "--score-time", "--pin", "--stress", "--fail-below"}},
    {"Long counts", {"--estimate", "--checkpoint", "--no-checkpoint", "--shard"}},
    {"Output",
     {"--one-based", "--markdown", "--csv", "--svg", "--html", "--label", "--progress",
      "--no-progress"}},
    {"Tuning", {"--engine", "--memory", "--simd"}},
    {"Other options", {"--help", "--version"}},
};

constexpr std::string_view exit_statuses = R"(Exit status:
  0   Done
  1   The answer is no: there is no solution, or a check failed
  2   Bad usage or input
  3   Incomplete: the timeout passed, a merge lacks tasks, or a run is too noisy
  4   The machine failed: a write error, or too little memory
)";

// The label, and the meaning wrapped in a column beside it.
std::string in_two_columns(std::string_view label, std::string_view meaning, std::size_t column) {
  constexpr std::size_t width = 80;
  std::string text;
  std::string line = fmt::format("  {:<{}} ", label, column - 4);
  std::istringstream words{std::string(meaning)};
  for (std::string word; words >> word;) {
    if (line.size() + 1 + word.size() > width) {
      text += line + '\n';
      line.assign(column - 1, ' ');
    }
    line += ' ' + word;
  }
  return text + line + '\n';
}

std::string section(std::string_view title, const std::string& lines) {
  return lines.empty() ? "" : fmt::format("\n{}:\n{}", title, lines);
}

// "-t, --threads T"
std::string label_of(const CLI::Option& option) {
  const std::vector<std::string>& letters = option.get_snames();
  std::string label = letters.empty() ? "    " : fmt::format("-{}, ", letters.front());
  label += option.get_name();
  if (option.get_items_expected_max() > 0) label += ' ' + option.get_type_name();
  return label;
}

// The fewest letters to add, drop, change or swap with a neighbour, to turn one word into the
// other.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& fewest = edits[i][j];
      fewest = i + j;
      if (i == 0 || j == 0) continue;
      fewest = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1,
                         edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        fewest = std::min(fewest, edits[i - 2][j - 2] + 1);
      }
    }
  }
  return edits[a.size()][b.size()];
}

// In lower case, without an option's dashes or its "=VALUE".
std::string bare_word(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of('-'), word.size()));
  std::string bare(word.substr(0, word.find('=')));
  for (char& letter : bare) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return bare;
}

}  // namespace

std::string program_help(std::string_view program, bool in_full) {
  constexpr std::size_t column = 11;
  std::string overview;
  std::string examples;
  std::string details;
  for (const HelpGroup& group : command_groups) {
    std::string lines;
    for (const std::string& name : group.members) {
      if (!commands().contains(name)) continue;
      const Command& command = commands().at(name);
      lines += in_two_columns(name, command.heading.summary, column);
      examples += command.heading.examples.substr(0, command.heading.examples.find('\n') + 1);
      // help2man starts a section at a title between asterisks.
      if (in_full) details += fmt::format("\n*{}*\n\n{}", name, command_help(program, command));
    }
    overview += section(group.title, lines);
  }
  return fmt::format(
      "Usage: {0} COMMAND [ARGUMENT]... [OPTION]...\n\n"
      "Count, list and solve N-Queens: the ways to place N queens on an N x N board so\n"
      "that no two attack each other.\n{1}\nOther commands:\n"
      "  help     Show a command's options and examples; 'help all' shows them all\n\n"
      "For a command's options, run '{0} help COMMAND'.\n\n{2}\nExamples:\n\n{3}{4}",
      program, overview, exit_statuses, examples, details);
}

std::string command_help(std::string_view program, const Command& command) {
  constexpr std::size_t column = 27;
  const std::unique_ptr<const CLI::App> parser = command.make_parser();
  const Heading& heading = command.heading;
  std::string usage = fmt::format("Usage: {} {}", program, heading.name);
  std::string text;
  for (const CLI::Option* option : parser->get_options()) {
    if (option->nonpositional()) continue;
    const std::string label =
        option->get_name() + (option->get_items_expected_max() > 1 ? "..." : "");
    const bool has_default = option->get_description().find("(default: ") != std::string::npos;
    usage += has_default ? " [" + label + ']' : ' ' + label;
    text += '\n' + in_two_columns(label, option->get_description(), column);
  }
  for (const HelpGroup& group : option_groups) {
    std::string lines;
    for (const std::string& name : group.members) {
      const CLI::Option* const option = parser->get_option_no_throw(name);
      if (option != nullptr)
        lines += in_two_columns(label_of(*option), option->get_description(), column);
    }
    text += section(group.title, lines);
  }
  return fmt::format("{} [OPTION]...\n\n{}.\n{}\nExamples of {}:\n\n{}", usage, heading.summary,
                     text, heading.name, heading.examples);
}

std::optional<std::string> nearest_word(std::string_view typed,
                                        std::span<const std::string> choices) {
  const std::string word = bare_word(typed);
  std::optional<std::string> nearest;
  // One slip is allowed in a short word and two in a long one. Stopping early counts as one.
  std::size_t fewest = word.size() < 3 ? 1 : word.size() < 6 ? 2 : 3;
  for (const std::string& choice : choices) {
    const std::string bare = bare_word(choice);
    std::size_t edits = edits_between(word, bare);
    if (bare.starts_with(word)) edits = std::min<std::size_t>(edits, 1);
    if (edits >= fewest) continue;
    fewest = edits;
    nearest = choice;
  }
  return nearest;
}

}  // namespace nqueens::cli
