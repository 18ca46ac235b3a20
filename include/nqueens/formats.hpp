#pragma once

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

// Boards as text and as pictures. Link nqueens::formats, which is the only part that needs ICU.
// These functions run on the caller's thread and share no state.
namespace nqueens {

// ---- Reading ----

/// Fills the start of the buffer and returns the number of bytes, which is 0 only at the end.
/// A failed read must throw.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// The bytes of text that is already in memory, which must outlive the result.
[[nodiscard]] ByteSource bytes_in(std::string_view text);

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
/// in the picture, so it needs no font.
[[nodiscard]] std::string draw_svg(int n, std::span<const Solution> solutions, const Board& puzzle);

/// The puzzle alone.
[[nodiscard]] std::string draw_svg(const Board& puzzle);

}  // namespace nqueens
