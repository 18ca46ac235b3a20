// Making text safe to write. A label comes from the user, and a CPU's name from firmware. Either
// can hold any bytes.
#pragma once

#include <string>
#include <string_view>

namespace nqueens {

// Valid UTF-8 on one line: control characters and stray bytes become '?'.
std::string printable(std::string_view text);

// Valid UTF-8 that sends no command to a terminal. Control characters other than newline and tab
// become \u001b and the like, which JSON reads too.
std::string terminal_text(std::string_view text);

// For an element's text or a quoted attribute.
std::string xml_text(std::string_view text);

// For a table's cell, or the middle of a line.
std::string markdown_text(std::string_view text);

// Quoted where RFC 4180 needs it, and never a formula to a spreadsheet.
std::string csv_field(std::string_view text);

}  // namespace nqueens
