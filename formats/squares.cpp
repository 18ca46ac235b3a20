#include "formats/squares.hpp"

#include "formats/words.hpp"

namespace nqueens {
namespace {

constexpr int letters = 26;

}  // namespace

std::optional<NamedSquare> parse_square(std::string_view word) {
  int file = 0;
  for (; !word.empty() && is_letter(word[0]); word.remove_prefix(1)) {
    file = file * letters + (to_lower(word[0]) - 'a' + 1);
    if (file > Board::max_size) return std::nullopt;
  }
  const std::optional<int> rank = parse_digits(word);
  if (file == 0 || !rank) return std::nullopt;
  return NamedSquare{file, *rank};
}

std::string square_name(Square square, int n) {
  std::string name;
  if (square.column >= letters) name += static_cast<char>('a' + square.column / letters - 1);
  name += static_cast<char>('a' + square.column % letters);
  return name + std::to_string(n - square.row);
}

std::string describe(Square square, int n) {
  const std::string numbers =
      "(row " + std::to_string(square.row) + ", column " + std::to_string(square.column) + ")";
  return n <= Board::max_size ? square_name(square, n) + " " + numbers : numbers;
}

std::string describe_attack(const std::pair<Square, Square>& queens, int n) {
  const auto [first, second] = queens;
  const char* line = "diagonal";
  if (first.row == second.row) line = "row";
  if (first.column == second.column) line = "column";
  return describe(first, n) + " and " + describe(second, n) + " attack each other along a " + line;
}

}  // namespace nqueens
