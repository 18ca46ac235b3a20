#include "formats/read/squares.hpp"

#include <stdexcept>

#include "formats/read/tokens.hpp"

namespace nqueens {
namespace {

constexpr int letters = 26;
constexpr int max_described_size = 64;

}  // namespace

std::optional<NamedSquare> parse_square(std::string_view word) {
  int file = 0;
  for (; !word.empty() && reading::is_letter(word[0]); word.remove_prefix(1)) {
    file = file * letters + (reading::to_lower(word[0]) - 'a' + 1);
    if (file > max_board_size) return std::nullopt;
  }
  const int rank = reading::number_in(word);
  if (file == 0 || rank < 0) return std::nullopt;
  return NamedSquare{file, rank};
}

std::vector<Square> parse_squares(std::string_view list, int n) {
  if (n == 0) throw std::invalid_argument("a board of size 0 has no squares");
  constexpr std::string_view gaps = " ,;'\"";
  std::vector<Square> squares;
  std::size_t start = list.find_first_not_of(gaps);
  if (start == list.npos) start = 0;
  do {
    const std::string_view word = list.substr(start, list.find_first_of(gaps, start) - start);
    const std::optional<NamedSquare> square = parse_square(word);
    if (!square || !square->fits(n)) {
      throw std::invalid_argument("expected squares from a1 to " + square_name({0, n - 1}, n) +
                                  " with commas between them, not '" +
                                  std::string(word.empty() ? list : word) + "'");
    }
    squares.push_back(square->on_board(n));
    start = list.find_first_not_of(gaps, start + word.size());
  } while (start != list.npos);
  return squares;
}

std::string square_name(Square square, int n) {
  std::string name;
  for (int file = square.column; file >= 0; file = file / letters - 1) {
    name.insert(name.begin(), static_cast<char>('a' + file % letters));
  }
  return name + std::to_string(n - square.row);
}

std::string describe(Square square, int n) {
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
