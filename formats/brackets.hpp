// Boards in brackets, as JSON has them or as Python prints them. A JSON library would take neither
// Python's quotes nor its tuples.
#pragma once

#include "formats/parsed_board.hpp"
#include "formats/text_source.hpp"

namespace nqueens {

// Reads from an opening bracket to the one that closes it, and visits each board as it ends.
void read_brackets(TextSource& source, int max_size, const BoardVisitor& visit);

// Steps through one list. Commas may be left out, and one may follow the last item.
class BracketList {
 public:
  // Takes the opening bracket, or refuses what stands in its place.
  explicit BracketList(TextSource& source);

  // True with the source at the start of an item, or false once it has taken the closing bracket.
  bool next();

 private:
  TextSource& source_;
  char closing_;
  std::uint64_t line_;
  bool has_item_ = false;
};

}  // namespace nqueens
