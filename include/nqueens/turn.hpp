#pragma once

#include <string>

#include "nqueens/export.h"

namespace nqueens {

/// A rotation of the board, by 180 or 90 degrees.
enum class Turn { half, quarter };

/// "half-turn" or "quarter-turn".
[[nodiscard]] NQUEENS_API std::string to_string(Turn turn);

}  // namespace nqueens
