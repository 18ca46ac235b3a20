#pragma once

#include "nqueens/board.hpp"

namespace nqueens {

// What a search knows when it pauses. It says `impossible` only when that is proved. For a
// walk that lists solutions, `impossible` means that there are no more.
enum class Verdict { open, solved, impossible };

struct Finding {
  Verdict verdict = Verdict::open;
  Solution solution = {};  // the whole board, once it is solved
};

}  // namespace nqueens
