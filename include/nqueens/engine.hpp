#pragma once

#include <string>
#include <string_view>

#include "nqueens/export.h"

namespace nqueens {

/// The counting method. Both give the same totals.
enum class Engine {
  automatic,  ///< Whichever is expected to be faster on this board.
  dfs,        ///< Bitmask backtracking, which visits every solution and needs almost no memory.
  join,       ///< Matches quarters of the board in bulk. Far faster on large boards.
};

/// "auto", "dfs" or "join". Both throw std::invalid_argument for anything else.
[[nodiscard]] NQUEENS_API std::string to_string(Engine engine);
[[nodiscard]] NQUEENS_API Engine parse_engine(std::string_view name);

}  // namespace nqueens
