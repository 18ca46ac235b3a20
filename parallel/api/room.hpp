// Whether all the solutions of a board can be held in memory at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace nqueens {

// Returns how many boards to reserve room for. Throws ResourceError, recommending the streaming
// function, if they cannot fit: with overcommitted memory, trying would get the host killed.
std::size_t require_room_for_boards(int n, std::uint64_t bytes_each, std::string_view streaming);

}  // namespace nqueens
