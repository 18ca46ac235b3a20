// Any input is either read or refused with std::invalid_argument, and what is read holds together.
#include <cstdlib>
#include <stdexcept>

#include "formats/read/reader.hpp"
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
    read_boards(test::bytes_of(text, piece), "input", [&](const ParsedBoard& board) {
      // A word such as a999999 makes a large board, and hundreds of those would not fit.
      rows += board.size();
      if (rows > max_board_size) throw std::invalid_argument("enough");
      if (board.notation != ParsedBoard::Notation::empty_list) boards.push_back(board);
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
  const bool has_attack = board.first_attack().has_value();
  if (n > Board::max_size) return;
  require(has_attack == board.to_puzzle().attacking_pair().has_value());
  if (n == 0 || std::ranges::count(board.columns, empty_row) > 0) return;
  for (const TextFormat format : {TextFormat::board, TextFormat::jsonl, TextFormat::columns}) {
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
    const Board puzzle = read_puzzle(test::bytes_of(text), "input", std::nullopt);
    require(boards && boards->size() == 1 && boards->front().size() == puzzle.size());
    require(boards->front().first_attack().has_value() == puzzle.attacking_pair().has_value());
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
