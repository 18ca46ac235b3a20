// Writing solutions as text.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace nqueens {

enum class TextFormat { board, json, jsonl, columns, algebraic };

inline constexpr int max_algebraic_size = 26;

// A list of solutions is `open`, the solutions with `separator` between them, and `close`.
struct Framing {
  std::string_view open, separator, close;
};

Framing framing(TextFormat format);

// Every solution of one size takes the same number of bytes.
void append_solution(TextFormat format, std::span<const int> columns, std::string& text);

}  // namespace nqueens
