#pragma once

namespace nqueens {

/// The counting method. Both give the same totals.
enum class Engine {
  automatic,  ///< Whichever is expected to be faster on this board.
  dfs,        ///< Bitmask backtracking, which visits every solution and needs almost no memory.
  join,       ///< Matches quarters of the board in bulk. Far faster on large boards.
};

}  // namespace nqueens
