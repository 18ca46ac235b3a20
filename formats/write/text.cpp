// Squares and solutions as text, for output and for messages.
#include <charconv>

#include "nqueens/formats.hpp"

namespace nqueens {
namespace {

void append_row(std::size_t n, int column, std::string& text) {
  text.append(n, '.');
  text[text.size() - n + column] = 'Q';
}

void append_board(std::span<const int> columns, std::string& text) {
  for (const int column : columns) {
    append_row(columns.size(), column, text);
    text += '\n';
  }
}

void append_json(std::span<const int> columns, std::string& text) {
  text += '[';
  for (std::size_t row = 0; row < columns.size(); ++row) {
    text += row == 0 ? "\"" : ",\"";
    append_row(columns.size(), columns[row], text);
    text += '"';
  }
  text += ']';
}

void append_algebraic(std::span<const int> columns, std::string& text) {
  for (std::size_t row = 0; row < columns.size(); ++row) {
    if (row > 0) text += ' ';
    text += static_cast<char>('a' + columns[row]);
    text += std::to_string(columns.size() - row);
  }
  text += '\n';
}

}  // namespace

std::string square_name(Square square, int n) {
  constexpr int letters = 26;
  std::string name;
  for (int file = square.column; file >= 0; file = file / letters - 1) {
    name.insert(name.begin(), static_cast<char>('a' + file % letters));
  }
  return name + std::to_string(n - square.row);
}

std::string describe(Square square, int n) {
  constexpr int max_described_size = 64;
  const std::string numbers =
      "(row " + std::to_string(square.row) + ", column " + std::to_string(square.column) + ")";
  return n <= max_described_size ? square_name(square, n) + " " + numbers : numbers;
}

std::string describe_attack(const std::pair<Square, Square>& queens, int n) {
  const auto [first, second] = queens;
  const char* line = "diagonal";
  if (first.row == second.row) line = "row";
  if (first.column == second.column) line = "column";
  return describe(first, n) + " and " + describe(second, n) + " attack each other along a " + line;
}

// The hot path of a long listing, so it writes through a pointer, and small numbers without
// branching on their length.
void append_columns(std::span<const int> columns, std::size_t n, char end, std::string& text,
                    int first) {
  const std::size_t start = text.size();
  const std::size_t widest = n < 100 ? 3 : 11;
  text.resize(start + columns.size() * widest + 1);
  char* to = text.data() + start;
  for (const int from_zero : columns) {
    const int column = from_zero + first;
    if (column < 100) {
      *to = static_cast<char>('0' + column / 10);
      to += column >= 10 ? 1 : 0;
      *to++ = static_cast<char>('0' + column % 10);
    } else {
      to = std::to_chars(to, to + widest, column).ptr;
    }
    *to++ = ' ';
  }
  if (!columns.empty()) --to;
  *to++ = end;
  text.resize(to - text.data());
}

Framing framing(TextFormat format) {
  if (format == TextFormat::json) return {"[", ",", "]\n"};
  return {"", format == TextFormat::board ? "\n" : "", ""};
}

void append_solution(TextFormat format, std::span<const int> columns, std::string& text) {
  switch (format) {
    case TextFormat::board:
      return append_board(columns, text);
    case TextFormat::json:
      return append_json(columns, text);
    case TextFormat::jsonl:
      append_json(columns, text);
      return text.push_back('\n');
    case TextFormat::columns:
      return append_columns(columns, columns.size(), '\n', text);
    case TextFormat::columns_from_one:
      return append_columns(columns, columns.size(), '\n', text, 1);
    case TextFormat::algebraic:
      return append_algebraic(columns, text);
  }
}

}  // namespace nqueens
