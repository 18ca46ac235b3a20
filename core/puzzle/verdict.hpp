#pragma once

#include "nqueens/board.hpp"

namespace nqueens {

// What a search knows when it pauses. It says `impossible` only when that is proved. A walk
// that has found solutions already says it when no more are left.
enum class Verdict { open, solved, impossible };

struct Finding {
  Verdict verdict = Verdict::open;
  Solution solution = {};  // the whole board, once it is solved
};

}  // namespace nqueens
