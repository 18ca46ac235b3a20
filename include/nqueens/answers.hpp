// The number of solutions, and the questions that come after it. The C interface to the latter is
// <nqueens/answers.h>. Shards, estimates of time and audits are in <nqueens/long_counts.hpp>.
//
// No result depends on the number of threads. Every function throws std::invalid_argument for a bad
// argument and Cancelled on a stop request, and those that count exactly also what `count` throws.
// Only count, count_classes and count_symmetric take Options::checkpoint, and the others refuse it.
// Every exact count can resume from an Autosave.
#pragma once

#if __cplusplus < 202002L
#include "nqueens/nqueens.hpp"  // for its one clear error
#else

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "nqueens/listing.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {

/// The number of solutions of the plain board, or of ways to complete a puzzle.
///
/// The time grows steeply with n, from microseconds at n = 8 to seconds at n = 20.
/// The dfs engine needs almost no memory. The join engine takes up to 112 MB a thread to n = 22,
/// and more beyond.
///
/// A board above max_count_size must be a puzzle of up to 10,000 rows, at most max_count_size of
/// them empty. The result is never a part of the total. Instead it throws:
/// - std::invalid_argument for any other size, a bad option, or the checkpoint of another count;
/// - Cancelled on a stop request;
/// - ResourceError if one thread's memory does not fit, or the checkpoint cannot be written;
/// - VerificationError if a vector kernel fails its self-check, records disagree, or the total is
///   impossible or contradicts a published one.
NQUEENS_API Count count(int n, const Options& options = {});
NQUEENS_API Count count(const Board& board, const Options& options = {});

/// The number of solutions up to rotation and reflection. Time, memory and errors are as for count.
NQUEENS_API Count count_classes(int n, const Options& options = {});

/// The largest n for approximate_count.
inline constexpr int max_approximate_size = 1000;

/// The largest n for count_by_square, whose result has n² counts.
inline constexpr int max_by_square_size = 1000;

/// An estimate is the mean of independent random runs, which are called replicas.
struct Sampling {
  double seconds = 10;  ///< How long to go on. At least 16 replicas run, however long they take.
  std::uint64_t seed = 0;

  /// If not 0, run exactly this many replicas, 16 or more, however long they take. To repeat an
  /// earlier result, give its number of replicas with the same seed and `seconds`.
  std::uint64_t replicas = 0;
};

/// An estimate and its 95% confidence interval, as logarithms, because Q(1000) is about 10^2158.
/// All three are minus infinity for n = 2 and 3, which have no solution.
struct Approximation {
  double log10 = 0;
  double log10_low = 0;
  double log10_high = 0;
  std::uint64_t replicas = 0;  ///< How many were run. Below n = 4 the result is exact, and it is 0.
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

/// The solution that has `index` others before it in lexicographic order, or nothing if the list
/// is shorter. It is found by counting parts of the list, so the time grows with `index`.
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

/// Tests another solver: whether what it found is every solution of a board, each once.
class NQUEENS_API RollCall {
 public:
  /// Throws std::invalid_argument for a board that `count` refuses.
  explicit RollCall(Board board);
  explicit RollCall(int n) : RollCall(Board(n)) {}

  /// Notes a solution, in 24 bytes. They may come in any order.
  /// Returns false, and notes nothing, if the columns do not solve the board.
  bool add(std::span<const int> columns);

  /// Both are empty if every solution was added once.
  struct Result {
    std::optional<Solution> missing;   ///< One of the solutions that were not added.
    std::optional<Solution> repeated;  ///< One of those that were added more than once.
  };

  /// Compares them with the board's solutions, which it lists until one is missing.
  /// Throws Cancelled on a stop request.
  [[nodiscard]] Result finish(const Options& options = {});

 private:
  // For each empty row, five bits say which of the empty columns its queen takes. A word holds
  // twelve rows, the first in the highest bits, so keys sort as their solutions do.
  using Key = std::array<std::uint64_t, 3>;

  [[nodiscard]] Key key_of(std::span<const int> solution) const;
  [[nodiscard]] Solution solution_of(const Key& key) const;
  [[nodiscard]] std::optional<Solution> find_missing(const Options& options) const;

  Board board_;
  std::vector<int> empty_rows_;
  std::vector<int> empty_columns_;
  std::vector<int> place_of_column_;  // in empty_columns_
  std::deque<Key> keys_;              // a vector would need twice the memory to grow
};

}  // namespace nqueens

#endif
