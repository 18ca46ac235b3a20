// Whether a result fits in memory, for callers that collect solutions in a form of their own.
// The system promises more memory than it has, so simply trying would get the process killed.
#pragma once

#include <cstdint>

#include "nqueens/listing.hpp"

namespace nqueens {

/// Whether the solutions that `job` lists fit in usable_memory(), at `bytes_each`. It takes no
/// account of `job.after`.
///
/// The answer comes at once for a plain board, and for a puzzle whose list is estimated at over 16
/// times too long, which is no proof. Other puzzles are counted as far as memory reaches. Throws
/// what `count` throws.
[[nodiscard]] NQUEENS_API bool fits_in_memory(const Board& board, const ListJob& job,
                                              std::uint64_t bytes_each,
                                              const Options& options = {});

/// The bytes that a result may take: most of what the machine, the container and ulimit leave.
[[nodiscard]] NQUEENS_API std::uint64_t usable_memory();

/// How many solutions of the plain board to reserve room for, or 2^64 - 1 if there are more.
/// It is a published figure and takes no time. For a computed one, call count.
/// Throws std::invalid_argument unless 0 <= n <= max_count_size.
[[nodiscard]] NQUEENS_API std::uint64_t solutions_to_expect(int n);

}  // namespace nqueens
