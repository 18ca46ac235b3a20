#include "formats/builders.hpp"

#include <algorithm>

#include "formats/text.hpp"
#include "formats/words.hpp"

namespace nqueens {

using std::to_string;

GridBuilder::GridBuilder(const TextSource& source, int max_size)
    : source_(source), max_size_(std::min(max_size, max_grid_size)) {}

void GridBuilder::add_row(std::string_view row) {
  int width = 0;
  for (const char c : row) {
    if (is_gap(c)) continue;
    if (!is_cell(c)) {
      source_.refuse(excerpt({&c, 1}) + " in " + excerpt(row) +
                     " is not a square: use Q for a queen, X or # for a blocked square, and . _ or "
                     "- for a free one");
    }
    ++width;
  }
  if (width > max_size_) {
    source_.refuse("a row of " + to_string(width) + " squares: the limit for a grid here is " +
                   to_string(max_size_));
  }
  if (rows_ == 0) {
    board_.line = source_.line();
    board_.columns.assign(width, empty_row);
  }
  if (width != board_.size()) {
    source_.refuse("this row has " + to_string(width) + " squares, but the first, on line " +
                   to_string(board_.line) + ", has " + to_string(board_.size()));
  }
  if (is_full()) {
    source_.refuse("one row too many for a square board that is " + to_string(width) +
                   " wide (boards need an empty line, or their own brackets, between them)");
  }
  int column = 0;
  for (const char c : row) {
    if (is_queen(c)) board_.add_queen({rows_, column});
    if (is_block(c)) board_.add_block({rows_, column});
    if (!is_gap(c)) ++column;
  }
  ++rows_;
}

ParsedBoard GridBuilder::finish(const std::string& hint) {
  if (!is_full()) {
    source_.refuse_at(board_.line, "the board that starts here is not square: it is " +
                                       to_string(board_.size()) + " wide and " + to_string(rows_) +
                                       " high" + hint);
  }
  return std::move(board_);
}

ItemBuilder::ItemBuilder(const TextSource& source, int max_size)
    : source_(source), max_size_(max_size) {
  board_.line = source.line();
}

void ItemBuilder::add(std::string_view word) {
  if (!squares_.empty() || (board_.columns.empty() && parse_square(word))) {
    add_square(word);
  } else {
    add_column(word);
  }
}

void ItemBuilder::add_column(std::string_view word) {
  const std::optional<int> column = parse_digits(word);
  if (!column || *column > max_size_) {
    source_.refuse(excerpt(word) + " is not a column: expected a whole number from 0 to " +
                   to_string(max_size_));
  }
  if (board_.size() == max_size_) {
    source_.refuse("too many columns: the limit here is " + to_string(max_size_));
  }
  board_.columns.push_back(*column);
  has_zero_ = has_zero_ || *column == 0;
  if (*column > largest_.column) largest_ = {*column, source_.line()};
}

void ItemBuilder::add_square(std::string_view word) {
  const int largest = std::min(max_size_, Board::max_size);
  const std::optional<NamedSquare> square = parse_square(word);
  if (!square || !square->fits(largest)) {
    source_.refuse(excerpt(word) + " is not a square from a1 to " +
                   square_name({0, largest - 1}, largest));
  }
  if (std::ranges::find(squares_, *square) != squares_.end()) {
    source_.refuse("the square " + excerpt(word) + " is named twice");
  }
  squares_.push_back(*square);
}

ParsedBoard ItemBuilder::finish() {
  if (squares_.empty()) {
    count_columns_from_zero();
  } else {
    place_squares();
  }
  return std::move(board_);
}

// A solution has either a 0 or an n. A list with neither repeats a column however it is counted.
void ItemBuilder::count_columns_from_zero() {
  board_.notation = ParsedBoard::Notation::columns;
  const int n = board_.size();
  if (n == 0 || largest_.column < n) return;
  if (largest_.column > n || has_zero_) {
    const std::string cause = largest_.column > n
                                  ? "column " + to_string(largest_.column) + " is off the board"
                                  : "both 0 and " + to_string(n) + " are used";
    source_.refuse_at(largest_.line, cause + ": with " + to_string(n) +
                                         " in the list, columns run from 0 to " + to_string(n - 1) +
                                         " or from 1 to " + to_string(n));
  }
  for (int& column : board_.columns) --column;
}

void ItemBuilder::place_squares() {
  board_.notation = ParsedBoard::Notation::squares;
  int n = 0;
  for (const auto [file, rank] : squares_) n = std::max({n, file, rank});
  std::vector<Square> queens(squares_.size());
  std::ranges::transform(squares_, queens.begin(), [n](auto square) { return square.on_board(n); });
  board_.columns.assign(n, empty_row);
  board_.add_queens(std::move(queens));
}

}  // namespace nqueens
