// The parameter files of CSPLib's problems 079 (completion, excluded diagonals) and 080 (blocked
// queens).
#pragma once

#include "formats/parsed_board.hpp"
#include "formats/text_source.hpp"

namespace nqueens {

// Reads parameter lines for as long as they follow. Gives nothing if they only state n, as a title
// above a grid may.
std::optional<ParsedBoard> read_parameters(TextSource& source);

}  // namespace nqueens
