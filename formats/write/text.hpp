// Writing solutions as text.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace nqueens {

enum class TextFormat { board, json, jsonl, columns, algebraic, columns_from_one };

inline constexpr int max_algebraic_size = 26;

// For the formats that spell out every square, in writing and in reading: 100 MB a board.
inline constexpr int max_grid_size = 10'000;

// A list of solutions is `open`, the solutions with `separator` between them, and `close`.
struct Framing {
  std::string_view open, separator, close;
};

Framing framing(TextFormat format);

// Every solution of one size takes the same number of bytes.
void append_solution(TextFormat format, std::span<const int> columns, std::string& text);

// Some of the columns of a board of size n, with spaces between them and `end` after the last. A
// board too large to hold as text is written in such pieces. The leftmost column is called `first`.
void append_columns(std::span<const int> columns, std::size_t n, char end, std::string& text,
                    int first = 0);

}  // namespace nqueens
