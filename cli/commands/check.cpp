#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "cli/options/common_options.hpp"
#include "cli/options/validators.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/output.hpp"
#include "formats/read/reader.hpp"
#include "nqueens/formats.hpp"
#include "nqueens/roll_call.hpp"

namespace nqueens::cli {
namespace {

struct CheckArguments {
  std::optional<std::string> file;
  std::optional<int> all;
};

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
    return fmt::format("read {} board{} of size {}", count, count == 1 ? "" : "s", largest);
  }
};

// Nothing for a solution, which must have size n if that is given.
std::optional<std::string> find_fault(const ParsedBoard& board, std::optional<int> n) {
  if (n && *n != board.size()) return fmt::format("its size is {}, not {}", board.size(), *n);
  if (const auto attack = board.first_attack()) return describe_attack(*attack, board.size());
  const auto empty_rows = std::ranges::count(board.columns, empty_row);
  if (empty_rows == 0) return std::nullopt;
  return fmt::format("unfinished: {} of {} queens, and row {} has none", board.size() - empty_rows,
                     board.size(),
                     std::ranges::find(board.columns, empty_row) - board.columns.begin());
}

// True if every solution answered, and none twice.
bool call_roll(RollCall& roll) {
  const auto [missing, repeated] = roll.finish();
  if (missing) print(fmt::format("missing: {}\n", fmt::join(*missing, " ")));
  if (repeated) print(fmt::format("repeated: {}\n", fmt::join(*repeated, " ")));
  return !missing && !repeated;
}

int run_check(const CheckArguments& arguments) {
  const Input input(arguments.file.value_or("-"));
  RollCall roll(arguments.all.value_or(0));
  BoardsRead read;
  std::uint64_t number = 0;
  bool is_valid = true;
  const auto check = [&](const ParsedBoard& board) {
    ++number;
    if (board.notation == ParsedBoard::Notation::empty_list && arguments.all != 0) return;
    read.add(board.size());
    if (const std::optional<std::string> fault = find_fault(board, arguments.all)) {
      is_valid = false;
      print(fmt::format("board {}, line {}: {}\n", number, board.line, *fault));
    } else if (arguments.all) {
      roll.add(board.columns);
    }
  };
  read_boards(input.bytes(), input.name(), check, arguments.all.has_value());
  say(read.describe());
  if (arguments.all == 0 && read.count == 0) roll.add({});  // most formats print it as nothing
  if (arguments.all && !call_roll(roll)) is_valid = false;
  if (!is_valid) return exit_no;
  print("valid\n");
  return exit_done;
}

void declare_check(CLI::App& app, CheckArguments& arguments) {
  add_text(app, "FILE", arguments.file, "Boards in any text format (default: standard input)");
  app.add_option("--all", arguments.all, "Also check that they are every solution of N, each once")
      ->type_name("N")
      ->transform(whole_number(0, max_count_size));
}

const Registration check_registration(
    {.position = 4,
     .name = "check",
     .summary = "Say whether boards are solutions, and if not, why",
     .examples = "  nqueens check board.txt\n"
                 "  echo 1 3 0 2 | nqueens check\n"
                 "  nqueens list 8 --format json | nqueens check --all 8\n"},
    declare_check, run_check);

}  // namespace
}  // namespace nqueens::cli
