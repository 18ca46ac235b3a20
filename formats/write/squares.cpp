// The names of squares, for output and for messages.
#include "nqueens/formats.hpp"

namespace nqueens {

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

}  // namespace nqueens
