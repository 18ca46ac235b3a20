// Any input is either read or refused with std::invalid_argument, and what is read holds together.
#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "nqueens/formats.hpp"
#include "tests/support/bytes.hpp"

namespace nqueens {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

std::optional<std::vector<ParsedBoard>> read_all(std::string_view text, std::size_t piece) {
  std::vector<ParsedBoard> boards;
  int rows = 0;
  try {
    read_boards(test::bytes_of(text, piece), [&](const ParsedBoard& board) {
      // A word such as a999999 makes a large board, and hundreds of those would not fit.
      rows += board.size();
      if (rows > max_board_size) throw std::invalid_argument("enough");
      boards.push_back(board);
    });
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
  return boards;
}

bool same(const ParsedBoard& left, const ParsedBoard& right) {
  return left.line == right.line && left.columns == right.columns &&
         left.extra_queens == right.extra_queens;
}

void check_board(const ParsedBoard& board) {
  const int n = board.size();
  for (const int column : board.columns) require(column >= empty_row && column < n);
  const bool is_solved = !board.fault();
  if (n > Board::max_size) return;
  if (is_solved && n > 1) {  // "(0, 0)" is read as two columns
    const auto alike = read_all(board.write_alike(board.columns), 1);
    require(alike && alike->size() == 1 && alike->front().columns == board.columns);
  }
  if (n == 0 || std::ranges::count(board.columns, empty_row) > 0) return;
  for (const TextFormat format : {TextFormat::board, TextFormat::jsonl, TextFormat::columns}) {
    if (n == 2 && format == TextFormat::columns) continue;  // two numbers are read as a pair
    std::string text;
    append_solution(format, board.columns, text);
    const auto again = read_all(text, text.size());
    require(again && again->size() == 1 && again->front().columns == board.columns);
  }
}

void check_input(std::string_view text) {
  const auto boards = read_all(text, text.size());
  const auto trickled = read_all(text, 1);
  require(boards.has_value() == trickled.has_value());
  if (boards) {
    require(std::ranges::equal(*boards, *trickled, same));
    for (const ParsedBoard& board : *boards) check_board(board);
  }
  try {
    // Where both read one board, the puzzle has all its queens.
    const Board puzzle = parse_board(text, {.name = "input"});
    if (!boards || boards->size() != 1) return;
    const ParsedBoard& board = boards->front();
    require(board.size() == puzzle.size());
    const auto queens = board.size() - std::ranges::count(board.columns, empty_row);
    require(std::ssize(puzzle.queens()) >= queens);
  } catch (const std::invalid_argument& error) {
    require(std::string_view(error.what()).starts_with("input"));
  }
}

}  // namespace
}  // namespace nqueens

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  nqueens::check_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
