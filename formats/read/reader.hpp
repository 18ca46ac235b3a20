// The one reader of boards. It tells the notation from the content, and refuses whatever it would
// have to guess at: each function throws std::invalid_argument, naming the line and the cause.
//
//   bytes > Decoder > TextSource > Tokens > the reader of a notation > Sizes > ParsedBoard
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/read/decoder.hpp"
#include "formats/read/parsed_board.hpp"

namespace nqueens {

// Enough for the largest grid, and for the largest board's queens in UTF-16.
inline constexpr std::uint64_t max_puzzle_bytes = 128 << 20;

// Visits each board once its notation is settled, and holds only one at a time. `name` is what
// messages call the input. Input without a board is refused, unless it `may_be_empty`.
void read_boards(ByteSource bytes, std::string name, const BoardVisitor& visit,
                 bool may_be_empty = false);

// Exactly one board. If `n` is given, the board must have that size; squares that leave rows empty
// need it, unless the input states the size.
Board read_puzzle(ByteSource bytes, std::string name, std::optional<int> n);

}  // namespace nqueens
