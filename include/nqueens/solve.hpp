#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <utility>

#include "nqueens/board.hpp"
#include "nqueens/config.h"

// Finding and checking single solutions. These functions run on the caller's thread, share no
// state, and may be called from any number of threads at once. Each gives the same result for the
// same arguments on every platform.
namespace nqueens {

/// The largest n for find_solution(int).
inline constexpr int max_solve_size = 100'000'000;

/// The largest n for random_solution.
inline constexpr int max_random_size = 10'000'000;

/// One solution of the plain board, built by formula. Nothing for n = 2 and 3, which have none.
/// Takes linear time, and no memory but the result's.
/// Throws std::invalid_argument unless 0 <= n <= max_solve_size.
[[nodiscard]] NQUEENS_API std::optional<Solution> find_solution(int n);

/// A completion of the puzzle, or nothing if it has been proved to have none.
/// The problem is NP-complete, so the time has no useful bound. With more than 2048 empty rows only
/// matching and local search apply, and if both fail it throws GaveUp. Memory is about 50 bytes a
/// row, and for a hard puzzle up to 60 MB and 50 bytes a free square. Throws Cancelled on a stop
/// request. Another release may find another completion.
[[nodiscard]] NQUEENS_API std::optional<Solution> find_solution(const Board& board,
                                                                std::stop_token stop = {});

/// A solution that varies with the seed, found by local search. Nothing for n = 2 and 3.
/// The solutions are not all equally likely. Takes about linear time, and 8 bytes for each queen.
/// Throws std::invalid_argument unless 0 <= n <= max_random_size, and Cancelled on a stop request.
[[nodiscard]] NQUEENS_API std::optional<Solution> random_solution(int n, std::uint64_t seed,
                                                                  std::stop_token stop = {});

/// True if, with n = columns.size(), every queen is on the board and none attacks another.
/// Takes linear time, and 5 bits for each queen.
[[nodiscard]] NQUEENS_API bool is_solution(std::span<const int> columns);

/// The first two queens that attack each other, or nothing for a solution. `second` is the topmost
/// queen that is attacked from above, and `first` the topmost one that attacks it.
/// Takes linear time, and 5 bits for each queen.
/// Throws std::invalid_argument if a column is not from 0 to columns.size() - 1.
[[nodiscard]] NQUEENS_API std::optional<std::pair<Square, Square>> find_attack(
    std::span<const int> columns);

/// True if no rotation or reflection of the solution comes before it in lexicographic order.
/// Throws std::invalid_argument for more than max_count_size rows, or a column off the board.
[[nodiscard]] NQUEENS_API bool is_first_of_class(std::span<const int> columns);

}  // namespace nqueens
