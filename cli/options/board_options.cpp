#include "cli/options/board_options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <stdexcept>

#include "cli/options/common_options.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::cli {
namespace {

struct Format {
  std::string_view name;
  std::optional<TextFormat> text;
  int largest;
  std::string_view ending = "txt";
};

constexpr std::array<Format, 6> formats{{
    {"board", TextFormat::board, max_grid_size},
    {"json", TextFormat::json, max_grid_size, "json"},
    {"jsonl", TextFormat::jsonl, max_grid_size, "jsonl"},
    {"columns", TextFormat::columns, max_solve_size},
    {"algebraic", TextFormat::algebraic, max_algebraic_size},
    {"svg", std::nullopt, max_svg_size, "svg"},
}};

Board read_board_file(const BoardOptions& options, int largest) {
  std::optional<int> n;
  if (options.size) n = read_size(options, largest);
  ReadOptions reading = read_options(options.notation, n);
  const Input input(*options.file);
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
  add_text(app, "--blocked SQUARES", options.blocked,
           "Squares where no queen may stand, such as e8,a1");
  add_notation(app, options.notation)->needs("--board");
}

CLI::Option* add_notation(CLI::App& app, std::optional<std::string>& name) {
  return add_text(app, "--notation NAME", name,
                  "What bare numbers mean in an ambiguous file: grid, columns, numbered, "
                  "column-per-line, pairs, pairs-from-0 or pairs-from-1");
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

Board read_countable_board(const BoardOptions& options) {
  Board board = read_board(options, options.is_puzzle() ? max_count_puzzle_size : max_count_size);
  // The library refuses this too. But before that, `count` would list every blocked square of a
  // huge grid, to make the name of its automatic checkpoint.
  const auto empty_rows = board.size() - std::ssize(board.queens());
  if (!board.is_plain() && empty_rows > max_count_size) {
    throw std::invalid_argument(
        fmt::format("to count or list, a puzzle may have at most {} empty rows: this board has n = "
                    "{} with at least {} empty",
                    max_count_size, board.size(), empty_rows));
  }
  return board;
}

Board read_board(const BoardOptions& options, int largest) {
  Board board =
      options.file ? read_board_file(options, largest) : Board(read_size(options, largest));
  for (const Square queen : squares_of("--queens", options.queens, board.size())) {
    board.place(queen);
  }
  for (const Square square : squares_of("--blocked", options.blocked, board.size())) {
    board.block(square);
  }
  explain_clashes(board);
  return board;
}

void add_board_output(CLI::App& app, OutputOptions& options) {
  add_text(app, "--format F", options.format,
           "board (default), json, jsonl, columns, algebraic or svg");
  app.add_flag("--one-based", options.one_based,
               "Columns counted from 1; implies --format columns");
  add_output(app, options.path);
}

std::optional<TextFormat> prepare_board_output(const OutputOptions& options, int n) {
  const std::string name = options.format.value_or(options.one_based ? "columns" : "board");
  if (options.one_based && name != "columns") {
    throw std::invalid_argument("--one-based goes with --format columns, not '" + name + "'");
  }
  const auto format = std::ranges::find(formats, name, &Format::name);
  if (format == formats.end()) {
    throw std::invalid_argument("unknown format '" + name +
                                "': use board, json, jsonl, columns, algebraic or svg");
  }
  if (n > format->largest) {
    throw std::invalid_argument(
        fmt::format("the {} format ends at n = {}: use --format columns", name, format->largest));
  }
  // claim_output would refuse these endings too, but could not suggest the --format.
  for (const std::string ending : {"json", "jsonl", "svg"}) {
    if (ending == format->ending || !options.path.value_or("").ends_with('.' + ending)) continue;
    throw std::invalid_argument(fmt::format(
        "'{0}' ends in .{1}, but -o writes another format: end the name in .{2}, or add "
        "--format {1}",
        *options.path, ending, format->ending));
  }
  claim_output("-o", options.path, format->ending);
  return options.one_based ? TextFormat::columns_from_one : format->text;
}

}  // namespace nqueens::cli
