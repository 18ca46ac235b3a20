// The number of solutions. Shards, estimates and checks are in <nqueens/long_counts.hpp>.
#pragma once

#include "nqueens/board.hpp"
#include "nqueens/count.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/export.h"
#include "nqueens/options.hpp"

namespace nqueens {

/// The number of solutions of the plain board, or of ways to complete a puzzle.
///
/// The time grows steeply with n, from microseconds at n = 8 to seconds at n = 20.
/// The dfs engine needs almost no memory. The join engine takes up to 112 MB a thread to n = 22,
/// and more beyond.
///
/// Never returns a part of the total. A board above max_count_size must be a puzzle of up to 10,000
/// rows, at most max_count_size of them empty. Throws
/// std::invalid_argument for any other size, or for a bad option or a checkpoint that belongs to
/// something else; Cancelled on a stop request; ResourceError if one thread's memory does not fit
/// or the checkpoint cannot be written; and VerificationError if a vector kernel fails its
/// self-check, records disagree, or the total is impossible or contradicts a published one.
NQUEENS_API Count count(int n, const Options& options = {});
NQUEENS_API Count count(const Board& board, const Options& options = {});

/// The number of solutions up to rotation and reflection. Time, memory and errors are as for count.
NQUEENS_API Count count_classes(int n, const Options& options = {});

}  // namespace nqueens
