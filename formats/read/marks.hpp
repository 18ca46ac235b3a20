// What the marks on a grid's squares mean, which shows only once all have been seen: '*' is a free
// square among "*Q**", but anybody's guess among ".*..".
#pragma once

#include <cstdint>
#include <string>

#include "formats/read/context.hpp"

namespace nqueens::reading {

class Marks {
 public:
  Marks(Context& context, int size, std::uint64_t line);

  // A run of equal marks along a row. Runs come in reading order.
  void add(char mark, Square first, int count);

  void deliver();

 private:
  Context& context_;
  ParsedBoard board_;

  // The marks seen on squares where row + column is even, and where it is odd.
  std::string on_colour_[2];
};

// Forsyth-Edwards notation: rows between slashes, and a number for each run of free squares.
bool is_fen(const Token& word);
void read_fen(Context& context, std::string_view word);

}  // namespace nqueens::reading
