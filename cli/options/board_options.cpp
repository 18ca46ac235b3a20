#include "cli/options/board_options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <stdexcept>

#include "cli/options/common_options.hpp"
#include "cli/options/values.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::cli {
namespace {

Board read_board_file(const BoardOptions& options, const std::string& path, int largest) {
  std::optional<int> n;
  if (options.size) n = read_size(options, largest);
  ReadOptions reading = read_options(options.notation, n);
  const Input input(path);
  reading.name = input.name();
  Board board = read_puzzle(input.bytes(), reading);
  if (board.size() > largest) {
    throw std::invalid_argument(fmt::format("{} holds a board of size {}: the limit here is {}",
                                            input.name(), board.size(), largest));
  }
  return board;
}

std::vector<Square> squares_of(const std::string& option, const std::optional<std::string>& list,
                               int n) try {
  return list ? parse_squares(*list, n) : std::vector<Square>();
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(option + ": " + error.what());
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
  add_text(app, "--blocked", options.blocked, "Squares where no queen may stand, such as e8,a1")
      ->type_name("SQUARES");
  add_notation(app, options.notation)->needs("--board");
}

CLI::Option* add_notation(CLI::App& app, std::optional<std::string>& name) {
  return add_text(app, "--notation", name,
                  "What bare numbers mean in an ambiguous file: grid, columns, numbered, "
                  "column-per-line, pairs, pairs-from-0 or pairs-from-1")
      ->type_name("NAME");
}

ReadOptions read_options(const std::optional<std::string>& notation, std::optional<int> n) {
  ReadOptions options{.n = n};
  if (notation) options.notation = notation_named(*notation);
  return options;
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
  Board board =
      read_board(options, options.is_puzzle() ? max_count_puzzle_size : max_count_size, unique);
  // The library would refuse it too, but only after a huge grid had been copied to name its job.
  const auto empty_rows = board.size() - std::ssize(board.queens());
  if (!board.is_plain() && empty_rows > max_count_size) {
    throw std::invalid_argument(
        fmt::format("to count or list, a puzzle may have at most {} empty rows: this board has n = "
                    "{} with at least {} empty",
                    max_count_size, board.size(), empty_rows));
  }
  return board;
}

Board read_board(const BoardOptions& options, int largest, bool unique) {
  Board board = options.file ? read_board_file(options, *options.file, largest)
                             : Board(read_size(options, largest));
  for (const Square queen : squares_of("--queens", options.queens, board.size())) {
    board.place(queen);
  }
  for (const Square square : squares_of("--blocked", options.blocked, board.size())) {
    board.block(square);
  }
  if (unique && !board.is_plain()) {
    throw std::invalid_argument(
        "--unique needs a plain board: fixed queens and blocked squares break its symmetry");
  }
  explain_clashes(board);
  return board;
}

}  // namespace nqueens::cli
