#pragma once

#include <string_view>

namespace nqueens::suites {

// balance/dfs/19, balance/join/21, and any other size that the filter spells out. Registering every
// size would turn a loose filter into days of work.
void register_balance(std::string_view filter);

}  // namespace nqueens::suites
