// Counting, listing and solving in C++. The C interface is in <nqueens/nqueens.h>. Estimates,
// shards, merging and auditing are in <nqueens/long_counts.hpp>, and finer counts and samples in
// <nqueens/answers.hpp>.
//
// Any function may be called from any number of threads at once, also from inside the host's own
// oneTBB tasks. The library has no global settings, prints nothing and installs no signal handler.
//
// A call runs its callbacks one at a time, on the caller's thread or on one that it started. No
// thread outlives a call. What a callback throws ends the call and passes to the caller. After any
// exception, the library is as usable as before.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/count.hpp"
#include "nqueens/engine.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/export.h"
#include "nqueens/solve.hpp"

namespace nqueens {

/// How far a count has come.
struct Progress {
  double fraction = 0;                      ///< Of the work, from 0 to 1. It never goes back.
  double seconds = 0;                       ///< Since this call began to count.
  std::optional<double> seconds_left = {};  ///< An estimate, once a task has finished.
};

struct Options {
  /// At most this many threads, the caller's included, and never more than a tbb::global_control
  /// of the host allows. 0 takes all that affinity, the container's quota and the caller's arena
  /// allow. 1 starts no thread.
  int threads = 0;

  Engine engine = Engine::automatic;

  /// A cap in bytes on the engine's working memory, met by slower paths or fewer threads.
  /// 0 takes most of what the machine or container has free.
  std::uint64_t memory = 0;

  /// A file that records finished tasks. The same call resumes from it, as does the program.
  std::filesystem::path checkpoint = {};

  /// A stop request saves the checkpoint, if there is one, and makes the call throw Cancelled.
  std::stop_token stop = {};

  /// Called at the start, at the end, and up to ten times a second as tasks finish.
  std::function<void(const Progress&)> progress = {};

  /// Gets what the program would say on standard error, such as a report of a damaged record.
  std::function<void(std::string_view)> notice = {};
};

/// The number of solutions of the plain board, or of ways to complete a puzzle.
///
/// The time grows steeply with n, from microseconds at n = 8 to seconds at n = 20.
/// The dfs engine needs almost no memory. The join engine takes up to 112 MB a thread to n = 22,
/// and more beyond.
///
/// Never returns a part of the total. A board above max_count_size must be a puzzle of up to 10,000
/// rows, at most max_count_size of them empty, and takes no checkpoint. Throws
/// std::invalid_argument for any other size, or for a bad option or a checkpoint that belongs to
/// something else; Cancelled on a stop request; ResourceError if one thread's memory does not fit
/// or the checkpoint cannot be written; and VerificationError if a vector kernel fails its
/// self-check, records disagree, or the total is impossible or contradicts a published one.
NQUEENS_API Count count(int n, const Options& options = {});
NQUEENS_API Count count(const Board& board, const Options& options = {});

/// The number of solutions up to rotation and reflection. Time, memory and errors are as for count.
NQUEENS_API Count count_classes(int n, const Options& options = {});

struct ListOptions {
  int threads = 0;            ///< As in Options. The order is the same on any number of threads.
  std::stop_token stop = {};  ///< A stop request makes the call throw Cancelled.
};

/// Returns true for the next solution, or false to end the listing. The reference is valid only
/// during the call.
using Visitor = std::function<bool(const Solution&)>;

/// Visits the solutions in lexicographic order, and returns how many were visited.
///
/// The search runs only a little ahead of the visitor, so memory is bounded, and stopping early
/// saves the rest of the time. Throws std::invalid_argument for a size that count refuses,
/// an empty visitor or a bad option; and Cancelled on a stop request.
NQUEENS_API std::uint64_t for_each_solution(int n, const Visitor& visit,
                                            const ListOptions& options = {});
NQUEENS_API std::uint64_t for_each_solution(const Board& board, const Visitor& visit,
                                            const ListOptions& options = {});

/// As for_each_solution, but only the first solution of each class under rotation and reflection.
NQUEENS_API std::uint64_t for_each_class(int n, const Visitor& visit,
                                         const ListOptions& options = {});

/// Every solution in lexicographic order, as rows of 'Q' and '.'. n = 0 gives one empty board.
///
/// The result takes 32 bytes a row, twice that from n = 16: 6 MB for n = 12, and 16 GB for n = 16.
/// Throws ResourceError at once if it cannot fit in the free memory. Other errors are as for
/// for_each_solution, which has no such limit.
[[nodiscard]] NQUEENS_API std::vector<std::vector<std::string>> solve_n_queens(int n);
[[nodiscard]] NQUEENS_API std::vector<std::vector<std::string>> solve_n_queens(
    int n, const ListOptions& options);

/// The version of the library that is linked, such as "1.0.0".
[[nodiscard]] NQUEENS_API const char* version() noexcept;

}  // namespace nqueens
