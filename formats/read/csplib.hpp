// The parameter files of CSPLib's problems 079 (completion, excluded diagonals) and 080 (blocked
// queens).
#pragma once

#include <optional>

#include "formats/read/context.hpp"

namespace nqueens::reading {

// "letting n = 8", where "letting" may be left out and "be" may stand for "=".
bool is_parameter(Cursor line);

// Reads parameter lines for as long as they follow, and delivers their board. If they only state n,
// as a title above a grid may, it returns that instead.
std::optional<int> read_parameters(Context& context);

}  // namespace nqueens::reading
