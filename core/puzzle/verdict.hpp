#pragma once

namespace nqueens {

// What a search knows when it pauses. It says `impossible` only when that is proved.
enum class Verdict { open, solved, impossible };

}  // namespace nqueens
