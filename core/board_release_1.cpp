// The constructor that programs built against release 1 link to. They copy and destroy a Board with
// their own inline code, which knows nothing of a large board's memory, so they keep the old limit.
#define NQUEENS_DEFINE_RELEASE_1_CONSTRUCTOR

#include <stdexcept>
#include <string>

#include "nqueens/board.hpp"

namespace nqueens {

Board::Board(int n) : marks_(n) {
  if (n < 0 || n > max_size) {
    throw std::invalid_argument("a board's size must be from 0 to " + std::to_string(max_size) +
                                ", not " + std::to_string(n));
  }
}

}  // namespace nqueens
