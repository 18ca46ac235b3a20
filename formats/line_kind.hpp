// Telling from its look alone what a line holds.
#pragma once

#include <string_view>

#include "formats/text_source.hpp"

namespace nqueens {

enum class LineKind {
  end,        // of the input
  row,        // of a grid
  items,      // starts as a list of columns or squares does
  brackets,   // starts a list in JSON or Python
  parameter,  // of a CSPLib file
  title,
  unknown,
};

// Only lists, whose items are read one by one, may be longer.
inline constexpr std::size_t max_line_length = 1 << 16;

// A number, a square or a parameter's name is never this long.
inline constexpr std::size_t max_word_length = 32;

struct Line {
  LineKind kind;
  std::string_view text;  // valid until the source is used again
  bool after_gap;         // blank lines or comments were passed
};

// Passes blank lines, comments and indentation, and stops at the start of what it returns.
Line next_line(TextSource& source);

// Passes spaces, line ends and comments inside brackets. Returns the next character.
char next_in_brackets(TextSource& source);

// Passes the end of the line, before which only gaps and a comment may stand.
void finish_line(TextSource& source);

// Takes the characters up to a gap or bracket, and at least one. Valid as Line::text is.
std::string_view take_word(TextSource& source);

}  // namespace nqueens
