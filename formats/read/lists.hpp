// Boards that list their queens: as columns, as named squares, or as (row, column) pairs.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/read/context.hpp"

namespace nqueens::reading {

// As written, so counted from 0 or from 1.
struct Pair {
  int row = 0;
  int column = 0;
  std::uint64_t line = 0;
};

// Makes columns count from 0. False if they run neither from 0 to n - 1 nor from 1 to n.
bool count_from_zero(std::vector<int>& columns);

// Takes the columns as written. `line` is that of the largest, for a message.
void deliver_columns(Context& context, ParsedBoard list, std::uint64_t line);

// A number on its own, which may turn out to be a size or a board.
void deliver_digits(Context& context, std::string_view digits, std::uint64_t line);

// Columns or squares, as the first item decides.
class Items {
 public:
  explicit Items(Context& context);

  void add(const Token& word);
  void deliver();

  [[nodiscard]] const std::vector<int>& columns() const { return board_.columns; }

 private:
  Context& context_;
  ParsedBoard board_;
  int largest_ = 0;
  std::uint64_t line_of_largest_ = 0;
  std::vector<Pair> squares_;  // rank and file
};

// Reads the rest of the line as items.
void read_items(Context& context);

// The pair that starts here, in any of these forms, and the token after it:
//
//   (1, 3)     queen(1,3)     q[1] = 3     Q1 = 3     {1: 3     row 1, column 3     row 1: 3
struct FoundPair {
  Square square;
  Cursor end;
};
std::optional<FoundPair> pair_at(Cursor token, bool in_braces = false);

// Gathers pairs until it is told that their board has ended.
class Pairs {
 public:
  explicit Pairs(Context& context) : context_(context) {}

  // "0 1" and "[0, 1]" could also be the columns of a board of size 2.
  void add(Pair pair, bool could_be_list);

  // Takes the rest of the line, and delivers the board before if the line starts another. `gap`
  // counts the lines passed since. A wordy line with few pairs is a title, unless more follow.
  void read_line(int gap, bool is_wordy);

  void finish();

 private:
  std::vector<Pair> take_line();
  [[nodiscard]] bool goes_on_in(const std::vector<Pair>& line, int gap) const;

  Context& context_;
  std::vector<Pair> pairs_;
  std::vector<bool> has_row_;
  bool could_be_lists_ = true;
  bool could_be_titles_ = true;
  bool could_be_size_ = false;  // the last line, as "8 8" above a grid
  bool one_to_a_line_ = true;
  int gap_ = 0;  // between the last two lines
};

}  // namespace nqueens::reading
