#pragma once

namespace nqueens {

/// A rotation of the board, by 180 or 90 degrees.
enum class Turn { half, quarter };

}  // namespace nqueens
