#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "cli/options/board_options.hpp"
#include "cli/options/common_options.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/formats.hpp"
#include "nqueens/nqueens.hpp"
#include "text/units.hpp"

namespace nqueens::cli {
namespace {

struct CheckArguments {
  std::optional<std::string> file;
  std::optional<int> all;
  std::optional<std::string> notation;
};

// A solver that is wrong is often wrong a million times.
constexpr std::uint64_t max_faults_shown = 20;

struct BoardsRead {
  std::uint64_t count = 0;
  int smallest = std::numeric_limits<int>::max();
  int largest = 0;

  void add(int size) {
    ++count;
    smallest = std::min(smallest, size);
    largest = std::max(largest, size);
  }

  [[nodiscard]] std::string describe() const {
    if (count == 0) return "read no boards";
    if (smallest < largest) {
      return fmt::format("read {} boards of sizes {} to {}", count, smallest, largest);
    }
    return fmt::format("read {} of size {}", counted(count, "board"), largest);
  }
};

// Prints one solution that is missing and one that is repeated, written as `model` was. Returns
// true if there is neither.
bool report_gaps_and_repeats(RollCall& roll, const ParsedBoard& model) {
  const auto [missing, repeated] = roll.finish();
  const char gap = model.style == ParsedBoard::Style::grid ? '\n' : ' ';
  if (missing) print(fmt::format("missing:{}{}\n", gap, model.write_alike(*missing)));
  if (repeated) print(fmt::format("repeated:{}{}\n", gap, model.write_alike(*repeated)));
  return !missing && !repeated;
}

int run_check(const CheckArguments& arguments) {
  const std::optional<int> all = arguments.all;
  ReadOptions options = read_options(arguments.notation, all);
  const Input input(arguments.file.value_or("-"));
  options.name = input.name();
  RollCall roll(all.value_or(0));
  BoardsRead read;
  ParsedBoard model{.style = ParsedBoard::Style::columns};
  std::uint64_t faults = 0;
  const auto check = [&](const ParsedBoard& board) {
    read.add(board.size());
    if (read.count == 1) model = {.style = board.style, .first_number = board.first_number};
    const std::optional<std::string> fault =
        all && *all != board.size() ? fmt::format("its size is {}, not {}", board.size(), *all)
                                    : board.fault();
    if (!fault && all) roll.add(board.columns);
    if (fault && ++faults <= max_faults_shown) {
      print(fmt::format("board {}, line {}: {}\n", read.count, board.line, *fault));
    }
  };
  const std::uint64_t titles = read_boards(input.bytes(), check, options);
  if (faults > max_faults_shown) {
    print(fmt::format("and {} with a fault\n", counted(faults - max_faults_shown, "more board")));
  }
  say(read.describe());
  if (titles > 0) say(fmt::format("passed over {} with no board", counted(titles, "line")));
  // The one solution of n = 0 is the empty board, which most formats print as nothing.
  if (all == 0 && read.count == 0) roll.add({});
  const bool is_whole = !all || report_gaps_and_repeats(roll, model);
  if (faults > 0 || !is_whole) return exit_no;
  print("valid\n");
  return exit_done;
}

void declare_check(CLI::App& app, CheckArguments& arguments) {
  add_text(app, "FILE", arguments.file, "Boards in any text format (default: standard input)");
  add_value(app, "--all N", arguments.all, whole_number(0, max_count_size),
            "Also check that they are every solution of N, each once");
  add_notation(app, arguments.notation);
}

const Registration check_registration(
    {.name = "check",
     .summary = "Say whether boards are solutions, and if not, why",
     .examples = "  $ nqueens check board.txt\n"
                 "  $ echo 1 3 0 2 | nqueens check\n"
                 "  $ nqueens list 8 --format json | nqueens check --all 8\n"},
    declare_check, run_check);

}  // namespace
}  // namespace nqueens::cli
