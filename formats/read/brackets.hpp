// Boards in brackets, as JSON has them or as Python prints them. A JSON library would take neither
// Python's quotes nor its tuples.
#pragma once

#include <cstdint>
#include <string>

#include "formats/read/context.hpp"

namespace nqueens::reading {

// Reads from an opening bracket to the one that closes it, and delivers each board as it ends.
void read_brackets(Context& context);

// Steps through one list. Commas may be left out, and one may follow the last item.
class BracketList {
 public:
  // Takes the opening bracket, or refuses what stands in its place.
  explicit BracketList(Context& context);

  // True at the start of an item, or false once it has taken the closing bracket.
  bool next();

  // A word, or the text between quotes as one. Valid until the list is used again.
  Token take_leaf();

 private:
  Context& context_;
  char closing_ = ']';
  std::uint64_t line_ = 0;
  bool has_item_ = false;
  std::string leaf_;
};

// Passes line ends and comments, and the tabs and bars that may line up a list's items.
Cursor next_in_brackets(Tokens& tokens);

}  // namespace nqueens::reading
