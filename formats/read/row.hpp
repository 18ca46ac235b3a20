// One row of a grid, however it is drawn. These are all the row ".Q..":
//
//   .Q..     0 1 0 0     ,Q,,     | |Q| | |     [ ][Q][ ][ ]     ['.', 'Q', '.', '.']     3 * Q * *
//
// A row cannot tell alone whether its 3 is a label, its '*' a free square or its first bar a frame.
// It only records what it saw, and the Grid decides.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/read/tokens.hpp"

namespace nqueens::reading {

inline constexpr std::string_view queen_marks = "Qq1";
inline constexpr std::string_view block_marks = "Xx#";
inline constexpr std::string_view free_marks = "._-";

// Each is a free square to some programs, and a queen or a blocked square to others.
inline constexpr std::string_view doubtful_marks = "0*oO+~@";

inline constexpr char empty_cell = ' ';
inline constexpr char label_cell = 'L';  // a label that cannot be a mark, such as 3
inline constexpr int no_label = -1;

struct RowTraits {
  std::uint64_t line = 0;
  std::array<int, 2> labels{no_label, no_label};  // the first and last words, if they could be
  char separator = ' ';                           // a tab only if there is no other
  bool is_drawn = false;  // it has marks for free squares, so its empty cells may be padding
  bool is_list = false;   // only numbers, so it could be a list of columns
  bool is_one_word = false;
  bool is_grouped = false;  // as "Q. ..", which more likely is something else
  bool is_in_brackets = false;
};

struct Row : RowTraits {
  std::string cells = {};  // a mark for each, or empty_cell or label_cell
};

// The marks that a word stands for, or nothing. "True" and "1.0" are "1".
std::string_view marks_in(std::string_view word);

// Nothing unless the whole line could be a row.
std::optional<Row> scan_row(Cursor token);

// The message for text that should have been a row.
std::string why_not_a_row(std::string_view text);

}  // namespace nqueens::reading
