#include "cli/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>
#include <vector>

namespace nqueens::cli {
namespace {

struct HelpGroup {
  std::string_view title;
  std::string_view members;  // in the order of the help, with a space on each side of every name
};

// In both tables, a name that no group lists goes at the end of the last group.
constexpr std::array<HelpGroup, 4> command_groups{{
    {"Commands for answers", " count list solve check "},
    {"Commands for long counts", " resume status merge audit "},
    {"Commands for measuring a CPU", " bench compare info "},
    {"Other commands", " help "},
}};

constexpr std::array<HelpGroup, 8> option_groups{{
    {"Common options", " --unique --limit --format --json --output --threads --timeout "},
    {"Puzzles and board files", " --queens --blocked --board --notation "},
    {"Choosing what to answer",
     " --all --by-square --by-column --symmetry --white-rows --approximate --skip --random"
     " --uniform --sample --task --seed --verify "},
    {"Choosing what to measure",
     " --n --workload --repeat --score-time --pin --stress --fail-below "},
    {"Long counts", " --estimate --checkpoint --no-checkpoint --shard "},
    {"Output", " --one-based --markdown --csv --svg --html --label --progress --no-progress "},
    {"Tuning", " --engine --memory --simd "},
    {"Other options", " --help --version "},
}};

constexpr std::string_view exit_statuses = R"(Exit status:
  0   Done
  1   The answer is no: there is no solution, or a check failed
  2   Bad usage or input
  3   Incomplete: the timeout passed, a merge lacks tasks, or a run is too noisy
  4   The machine failed: a write error, or too little memory
)";

struct HelpEntry {
  std::string name;  // as in the tables above
  std::string label;
  std::string meaning;
};

// The label, and the meaning wrapped in a column beside it.
std::string in_two_columns(const HelpEntry& entry, std::size_t column) {
  constexpr std::size_t width = 80;
  std::string text;
  std::string line = fmt::format("  {:<{}} ", entry.label, column - 4);
  std::istringstream words(entry.meaning);
  for (std::string word; words >> word;) {
    if (line.size() + 1 + word.size() > width) {
      text += line + '\n';
      line.assign(column - 1, ' ');
    }
    line += ' ' + word;
  }
  return text + line + '\n';
}

std::string in_groups(std::vector<HelpEntry> entries, std::span<const HelpGroup> groups,
                      std::size_t column) {
  std::string text;
  for (const HelpGroup& group : groups) {
    const auto place = [&](const HelpEntry& entry) {
      return group.members.find(' ' + entry.name + ' ');
    };
    std::ranges::stable_sort(entries, {}, place);
    const auto end = &group == &groups.back()
                         ? entries.end()
                         : std::ranges::find(entries, std::string::npos, place);
    if (end == entries.begin()) continue;
    text += fmt::format("\n{}:\n", group.title);
    for (auto entry = entries.begin(); entry != end; ++entry)
      text += in_two_columns(*entry, column);
    entries.erase(entries.begin(), end);
  }
  return text;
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

std::string program_help(std::string_view program, std::span<const Heading> commands) {
  std::vector<HelpEntry> entries{
      {"help", "help", "Show a command's options and examples; 'help all' shows every command's"}};
  std::string examples;
  for (const Heading& heading : commands) {
    const std::string name(heading.name);
    entries.push_back({name, name, std::string(heading.summary)});
    examples += heading.examples.substr(0, heading.examples.find('\n') + 1);
  }
  return fmt::format(
      "Usage: {0} COMMAND [ARGUMENT]... [OPTION]...\n\n"
      "Count, list and solve N-Queens: the ways to place N queens on an N x N board so\n"
      "that no two attack each other.\n{1}\n"
      "For a command's options, run '{0} help COMMAND'.\n\n{3}\nExamples:\n{2}",
      program, in_groups(entries, command_groups, 11), examples, exit_statuses);
}

std::string command_help(std::string_view program, const Heading& heading,
                         const CLI::App& command) {
  constexpr std::size_t column = 27;
  std::string usage = fmt::format("Usage: {} {}", program, heading.name);
  std::string arguments;
  std::vector<HelpEntry> options;
  for (const CLI::Option* option : command.get_options()) {
    const std::string name = option->get_name();
    if (option->nonpositional()) {
      options.push_back({name, label_of(*option), option->get_description()});
      continue;
    }
    const std::string label = option->get_items_expected_max() > 1 ? name + "..." : name;
    usage += ' ' + label;
    arguments += '\n' + in_two_columns({name, label, option->get_description()}, column);
  }
  return fmt::format("{} [OPTION]...\n\n{}.\n{}{}\nExamples of {}:\n{}", usage, heading.summary,
                     arguments, in_groups(options, option_groups, column), heading.name,
                     heading.examples);
}

// help2man would run the examples together, unless they follow an empty line and have prompts.
std::string with_prompts(const std::string& help) {
  std::string text;
  bool in_examples = false;
  std::istringstream lines(help);
  for (std::string line; std::getline(lines, line);) {
    in_examples = in_examples && !line.empty();
    text += (in_examples ? line.insert(2, "$ ") : line) + '\n';
    if (!line.starts_with("Examples")) continue;
    in_examples = true;
    text += '\n';
  }
  return text;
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
