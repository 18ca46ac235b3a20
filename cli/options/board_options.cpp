#include "cli/options/board_options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <stdexcept>

#include "cli/options/common_options.hpp"
#include "cli/options/values.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/output.hpp"
#include "formats/read/reader.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::cli {
namespace {

Board read_board_file(const BoardOptions& options, const std::string& path, int largest) {
  std::optional<int> n;
  if (options.size) n = read_size(options, largest);
  const Input input(path);
  Board board = read_puzzle(input.bytes(), input.name(), n);
  if (board.size() > largest) {
    throw std::invalid_argument(fmt::format("{} holds a board of size {}: the limit here is {}",
                                            input.name(), board.size(), largest));
  }
  return board;
}

void place_queens(std::string_view list, Board& board) try {
  for (const Square queen : parse_squares(list, board.size())) board.place(queen);
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(std::string("--queens: ") + error.what());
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
