// The questions that come after the total. The C interface to them is <nqueens/answers.h>.
//
// All of these take their threads, stop token and progress callback from Options, and those that
// count exactly also the engine and the memory. They refuse a checkpoint, but the exact counts can
// resume from an Autosave (<nqueens/long_counts.hpp>). No result depends on the number of threads.
// They throw std::invalid_argument for a bad argument and Cancelled on a stop request, and the
// exact counts also what `count` throws.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "nqueens/counting.hpp"
#include "nqueens/listing.hpp"
#include "nqueens/solve.hpp"
#include "nqueens/turn.hpp"

namespace nqueens {

/// The largest n for approximate_count.
inline constexpr int max_approximate_size = 1000;

/// The largest n for count_by_square, whose result has n² counts.
inline constexpr int max_by_square_size = 1000;

struct Sampling {
  double seconds = 10;  ///< How long to go on. At least 16 replicas run, however long they take.
  std::uint64_t seed = 0;

  /// If not 0, run exactly this many, 16 or more, whatever the time. With the same seed and
  /// `seconds`, the number that an earlier result names repeats that result.
  std::uint64_t replicas = 0;
};

/// An estimate and its 95% confidence interval, as logarithms, because Q(1000) is about 10^2158.
/// All three are minus infinity for n = 2 and 3, which have no solution.
struct Approximation {
  double log10 = 0;
  double log10_low = 0;
  double log10_high = 0;
  std::uint64_t replicas = 0;  ///< The independent runs behind it. Below n = 4 none is needed.
};

/// Estimates the number of solutions for 0 <= n <= max_approximate_size. Four times the time
/// halves the interval. Needs almost no memory.
[[nodiscard]] NQUEENS_API Approximation approximate_count(int n, const Sampling& sampling = {},
                                                          const Options& options = {});

/// The solutions that the turn leaves unchanged, for 0 <= n <= max_count_size.
[[nodiscard]] NQUEENS_API Count count_symmetric(int n, Turn turn, const Options& options = {});

/// For each column, the solutions in which row 0 has its queen there. The limits are as for count.
[[nodiscard]] NQUEENS_API std::vector<Count> count_by_column(const Board& board,
                                                             const Options& options = {});

/// For each square, as [row][column], the solutions that have a queen on it. The limits are as for
/// count, and n <= max_by_square_size. It takes one count for each square that neither the board's
/// symmetry nor the sum of its row settles: about n² / 8 for a plain board.
[[nodiscard]] NQUEENS_API std::vector<std::vector<Count>> count_by_square(
    const Board& board, const Options& options = {});

/// The solution that has `index` others before it in lexicographic order, or nothing if there are
/// not so many. It is found by counting, in the time of many counts of that many solutions.
[[nodiscard]] NQUEENS_API std::optional<Solution> solution_at(const Board& board, Count index,
                                                              const Options& options = {});

/// A solution drawn with equal chances, or nothing if there is none. It takes the time of many
/// counts, and has their limits. A seed gives the same solution everywhere.
[[nodiscard]] NQUEENS_API std::optional<Solution> uniform_solution(const Board& board,
                                                                   std::uint64_t seed,
                                                                   const Options& options = {});

/// Independent draws, in each of which every solution has the same chance, so some may repeat.
/// Empty if there is no solution. The first is uniform_solution's for this seed, and more draws
/// only add to the end. The draws share their work, and take at most about as long as listing every
/// solution. Throws ResourceError at once if the result cannot fit in memory.
[[nodiscard]] NQUEENS_API std::vector<Solution> sample_solutions(const Board& board,
                                                                 std::size_t draws,
                                                                 std::uint64_t seed,
                                                                 const Options& options = {});

/// As find_solution(board), with its result and its errors, on many threads. A seed varies the
/// completion. The time has no useful bound, so progress has no `seconds_left`, and its fraction is
/// the share of the search that has been ruled out, which may stay at 0.
[[nodiscard]] NQUEENS_API std::optional<Solution> complete_board(
    const Board& board, std::optional<std::uint64_t> seed = {}, const Options& options = {});

}  // namespace nqueens
