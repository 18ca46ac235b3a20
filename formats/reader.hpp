// The one reader of boards. It tells the format from the content, and refuses whatever it would
// have to guess at: each function throws std::invalid_argument, naming the line and the cause.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/parsed_board.hpp"
#include "formats/text_source.hpp"

namespace nqueens {

inline constexpr std::uint64_t max_puzzle_bytes = 4 << 20;

// The bytes of text that is already in memory, which must outlive the result.
ByteSource bytes_in(std::string_view text);

// Visits each board as soon as it has been read, and holds only one at a time. Input without a
// board is refused. `name` is what messages call the input.
void read_boards(ByteSource bytes, std::string name, const BoardVisitor& visit);

// Exactly one board. If `n` is given, the board must have that size; a list of squares that leaves
// rows empty needs it.
Board read_puzzle(ByteSource bytes, std::string name, std::optional<int> n);

}  // namespace nqueens
