#pragma once

#if __cplusplus < 202002L
#include "nqueens/nqueens.hpp"  // for its one clear error
#else

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/count.hpp"

// Boards as text and as pictures. Link nqueens::formats, which is the only part that needs ICU.
// These functions run on the caller's thread and share no state.
namespace nqueens {

// ---- Reading ----

/// Fills the start of the buffer and returns the number of bytes, which is 0 only at the end.
/// A failed read must throw.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// The bytes of text that is already in memory, which must outlive the result.
[[nodiscard]] ByteSource bytes_in(std::string_view text);

/// What bare numbers stand for, where an input could be read in more than one way.
enum class Notation {
  grid,             ///< rows of 0 and 1
  columns,          ///< a list of columns on each line
  numbered,         ///< the same, after the board's number
  column_per_line,  ///< one column on each line
  pairs,            ///< a row and then a column, counted from 0 if a 0 appears
  pairs_from_0,
  pairs_from_1,
};

/// From a name such as "pairs-from-1". Throws std::invalid_argument, which lists the names.
[[nodiscard]] Notation notation_named(std::string_view name);

struct ReadOptions {
  /// The size of a puzzle, which squares alone do not tell. For read_boards it is the size that is
  /// expected: other sizes are read too, and empty input is a list of no boards.
  std::optional<int> n = {};
  std::optional<Notation> notation = {};
  std::string name = "the text";  ///< what messages call the input
};

/// The most bytes in a puzzle: enough for the largest grid.
inline constexpr std::uint64_t max_puzzle_bytes = 128 << 20;

/// The one puzzle in this text, in any notation of docs/boards.md. Every square, pair, list and row
/// in the text is used. Otherwise it throws std::invalid_argument, naming the line and the cause.
[[nodiscard]] Board parse_board(std::string_view text, const ReadOptions& options = {});

/// As parse_board, for text that comes in pieces.
[[nodiscard]] Board read_puzzle(ByteSource bytes, const ReadOptions& options = {});

/// Stands for a row without a queen in ParsedBoard::columns.
inline constexpr int empty_row = -1;

/// A board as it was read: of any size, perhaps unfinished, perhaps wrong.
struct ParsedBoard {
  enum class Style { grid, json, fen, columns, digits, squares, pairs };

  Style style = Style::grid;
  std::uint64_t line = 0;                 ///< where it starts
  std::vector<int> columns = {};          ///< of each row's leftmost queen, or empty_row
  std::vector<Square> extra_queens = {};  ///< the other queens, in reading order
  std::optional<Board> blocked = {};      ///< a board with only the blocked squares, if any are
  int first_number = 0;                   ///< whether the input counted from 0 or from 1

  [[nodiscard]] int size() const { return static_cast<int>(columns.size()); }

  /// The first reason why it is not a solution, or nothing if it is one.
  [[nodiscard]] std::optional<std::string> fault() const;

  /// Another solution, written as this board was, with no line end after it.
  [[nodiscard]] std::string write_alike(std::span<const int> solution) const;
};

using BoardVisitor = std::function<void(const ParsedBoard&)>;

/// Visits each board of the input in turn, and holds only one at a time. Returns the number of
/// titles and footers that it passed over. Input without a board is refused, unless it is a bare
/// `[]`. Throws as parse_board does, which may be after some visits.
std::uint64_t read_boards(ByteSource bytes, const BoardVisitor& visit,
                          const ReadOptions& options = {});

// ---- The names of squares ----
// As in chess, a1 is bottom left. After z, the files go on with aa, ab and so on.

/// The squares "b4,d5" on a board of size n. Throws std::invalid_argument for anything else.
[[nodiscard]] std::vector<Square> parse_squares(std::string_view list, int n);

/// "b4".
[[nodiscard]] std::string square_name(Square square, int n);

/// "b4 (row 4, column 1)". Above n = 64 the name is left out, since it would not help.
[[nodiscard]] std::string describe(Square square, int n);

/// "b4 (row 4, column 1) and b8 (row 0, column 1) attack each other along a column".
[[nodiscard]] std::string describe_attack(const std::pair<Square, Square>& queens, int n);

// ---- Writing text ----

enum class TextFormat { board, json, jsonl, columns, algebraic, columns_from_one };

/// The largest n for TextFormat::algebraic, which has one letter for each column.
inline constexpr int max_algebraic_size = 26;

/// The largest n for the notations that spell out every square, in writing and in reading.
inline constexpr int max_grid_size = 10'000;

/// A list of solutions is `open`, the solutions with `separator` between them, and `close`.
struct Framing {
  std::string_view open, separator, close;
};

[[nodiscard]] Framing framing(TextFormat format);

/// Every solution of one size takes the same number of bytes.
/// Each column must be from 0 to columns.size() - 1.
void append_solution(TextFormat format, std::span<const int> columns, std::string& text);

/// Some of the columns of a board of size n, with spaces between them and `end` after the last.
/// A board too large to hold as text is written in such pieces. The leftmost column is `first`.
void append_columns(std::span<const int> columns, std::size_t n, char end, std::string& text,
                    int first = 0);

// ---- Drawing ----

/// Beyond these, viewers give up and a queen is smaller than a pixel.
inline constexpr int max_svg_size = 1000;
inline constexpr std::size_t max_svg_boards = 10'000;

/// One SVG picture with the solutions side by side, wrapped into rows. The puzzle's fixed queens
/// and blocked squares are marked; for a plain board of any size, pass Board(0). There is no text
/// in the picture, so it needs no font. Throws std::invalid_argument above max_svg_size.
[[nodiscard]] std::string draw_svg(int n, std::span<const Solution> solutions, const Board& puzzle);

/// The puzzle alone.
[[nodiscard]] std::string draw_svg(const Board& puzzle);

/// The result of count_by_square for this board, in colours from the least count to the greatest.
/// A key below names those two, and each square has its count as a tooltip. Squares that no
/// solution uses are grey. Throws std::invalid_argument unless there is a count for each square.
[[nodiscard]] std::string draw_heat_map(const std::vector<std::vector<Count>>& by_square,
                                        const Board& puzzle);

}  // namespace nqueens

#endif
