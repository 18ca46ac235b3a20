#include <fmt/format.h>

#include <algorithm>

#include "cli/common_options.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "formats/reader.hpp"
#include "formats/squares.hpp"

namespace nqueens::cli {
namespace {

struct CheckArguments {
  std::optional<std::string> file;
};

// Nothing for a solution.
std::optional<std::string> find_fault(const ParsedBoard& board) {
  if (const auto attack = board.first_attack()) return describe_attack(*attack, board.size());
  const auto empty_rows = std::ranges::count(board.columns, empty_row);
  if (empty_rows == 0) return std::nullopt;
  return fmt::format("unfinished: {} of {} queens, and row {} has none", board.size() - empty_rows,
                     board.size(),
                     std::ranges::find(board.columns, empty_row) - board.columns.begin());
}

int run_check(const CheckArguments& arguments) {
  const Input input(arguments.file.value_or("-"));
  std::uint64_t boards = 0;
  bool all_valid = true;
  read_boards(input.bytes(), input.name(), [&](const ParsedBoard& board) {
    ++boards;
    const std::optional<std::string> fault = find_fault(board);
    if (!fault) return;
    all_valid = false;
    print(fmt::format("board {}, line {}: {}\n", boards, board.line, *fault));
  });
  if (!all_valid) return exit_no;
  print("valid\n");
  return exit_done;
}

void declare_check(CLI::App& app, CheckArguments& arguments) {
  add_text(app, "FILE", arguments.file, "Boards in any text format (default: standard input)");
}

const Registration check_registration(
    {.position = 4,
     .name = "check",
     .summary = "Say whether boards are solutions, and if not, why",
     .examples = "  nqueens check board.txt\n"
                 "  echo 1 3 0 2 | nqueens check\n"
                 "  nqueens list 8 --format json | nqueens check\n"},
    declare_check, run_check);

}  // namespace
}  // namespace nqueens::cli
