#include "cli/board_options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <stdexcept>

#include "cli/common_options.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/values.hpp"
#include "formats/reader.hpp"
#include "formats/squares.hpp"
#include "formats/words.hpp"

namespace nqueens::cli {
namespace {

Board read_board_file(const BoardOptions& options, const std::string& path, int largest) {
  std::optional<int> n;
  if (options.size) n = read_size(options, largest);
  const Input input(path);
  Board board = read_puzzle(input.bytes(), input.name(), n);
  if (board.size() > largest) {
    throw std::invalid_argument(
        fmt::format("{} holds a board of size {}: the limit here is {}, and for solve it is {}",
                    input.name(), board.size(), largest, Board::max_size));
  }
  return board;
}

[[noreturn]] void refuse_square(std::string_view word, int n) {
  if (n == 0) throw std::invalid_argument("--queens: a board of size 0 has no squares");
  throw std::invalid_argument(
      fmt::format("--queens must be squares from a1 to {} with commas between them, not '{}'",
                  square_name({0, n - 1}, n), word));
}

void place_queens(std::string_view list, Board& board) {
  const int n = board.size();
  if (std::ranges::all_of(list, is_gap)) refuse_square(list, n);
  while (!list.empty()) {
    const std::string_view word(list.begin(), std::ranges::find_if(list, is_gap));
    list.remove_prefix(std::max<std::size_t>(word.size(), 1));
    if (word.empty()) continue;
    const std::optional<NamedSquare> square = parse_square(word);
    if (!square || !square->fits(n)) refuse_square(word, n);
    board.place(square->on_board(n));
  }
}

void explain_clashes(const Board& board) {
  if (const auto pair = board.attacking_pair()) {
    return say("the fixed queens on " + describe_attack(*pair, board.size()));
  }
  for (const Square queen : board.queens()) {
    if (!board.is_blocked(queen)) continue;
    return say("the fixed queen on " + describe(queen, board.size()) + " is on a blocked square");
  }
}

}  // namespace

void add_board(CLI::App& app, BoardOptions& options, const std::string& size_help) {
  add_text(app, "N", options.size, size_help);
  add_text(app, "--board", options.file,
           "A puzzle with fixed queens or blocked squares; - is standard input")
      ->type_name("FILE");
  add_text(app, "--queens", options.queens, "Fixed queens, such as b4,d5; a1 is bottom left")
      ->type_name("SQUARES");
}

int read_size(const BoardOptions& options, int largest) {
  if (!options.size) {
    throw std::invalid_argument(
        fmt::format("N is missing: give the board's size, a whole number from 0 to {}", largest));
  }
  return parse_int("N", *options.size, 0, largest);
}

std::vector<int> read_sizes(const BoardOptions& options, int largest) {
  if (!options.is_range()) return {read_size(options, largest)};
  const std::string text = options.size.value_or("");
  const std::size_t dots = text.find("..");
  const int first = parse_int("A in the range A..B", text.substr(0, dots), 0, largest);
  const int last = parse_int("B in the range A..B", text.substr(dots + 2), first, largest);
  std::vector<int> sizes;
  for (int n = first; n <= last; ++n) sizes.push_back(n);
  return sizes;
}

Board read_countable_board(const BoardOptions& options, bool unique) {
  return read_board(options, options.is_puzzle() ? max_count_puzzle_size : max_count_size, unique);
}

Board read_board(const BoardOptions& options, int largest, bool unique) {
  Board board = options.file ? read_board_file(options, *options.file, largest)
                             : Board(read_size(options, largest));
  if (options.queens) place_queens(*options.queens, board);
  if (unique && !board.is_plain()) {
    throw std::invalid_argument(
        "--unique needs a plain board: fixed queens and blocked squares break its symmetry");
  }
  explain_clashes(board);
  return board;
}

}  // namespace nqueens::cli
