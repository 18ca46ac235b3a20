// How any job is run and watched. What the job is, such as a board or a shard, is never an option.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "nqueens/config.h"

namespace nqueens {

/// The counting method. Both give the same totals.
enum class Engine {
  automatic,  ///< Whichever is expected to be faster on this board.
  dfs,        ///< Bitmask backtracking, which visits every solution and needs almost no memory.
  join,       ///< Matches quarters of the board in bulk. Far faster on large boards.
};

/// "auto", "dfs" or "join". Both throw std::invalid_argument for anything else.
[[nodiscard]] NQUEENS_API std::string to_string(Engine engine);
[[nodiscard]] NQUEENS_API Engine parse_engine(std::string_view name);

/// What a call is doing. Most have one stage, and a count may go on to verify itself.
enum class Stage {
  counting,
  symmetric,   ///< Counting the solutions that a turn leaves unchanged, to derive the classes.
  verifying,   ///< Computing tasks again by another route.
  estimating,  ///< Timing a sample of tasks.
  sampling,    ///< Drawing at random.
  searching,   ///< Looking for one solution. Nobody can tell how long that will take.
  listing,
};

/// The enumerator's name, such as "counting".
[[nodiscard]] NQUEENS_API std::string to_string(Stage stage);

/// How far a call has come.
struct Progress {
  double fraction = 0;  ///< Of the whole call's work, from 0 to 1. It never goes back.
  double seconds = 0;   ///< Since the call began.

  /// At the recent pace, once a task has finished. A pause, as by Ctrl-Z, does not spoil it.
  std::optional<double> seconds_left = {};

  double rough_seconds_left = 0;  ///< Known from the start, but may be ten times off.
  Stage stage = Stage::counting;
  std::uint64_t tasks_done = 0;  ///< Of this stage. Both are 0 if it has no fixed set of tasks.
  std::uint64_t tasks = 0;
  int n = 0;        ///< The board's size.
  int threads = 1;  ///< How many threads work on this stage.
};

/// Something that a user would want to know, though the call goes on.
struct Notice {
  enum class Kind {
    threads,      ///< There are fewer threads than were asked for.
    memory,       ///< Memory is short, so the call is slower.
    scalar_code,  ///< This CPU runs none of the vector kernels.
    checkpoint,   ///< The state of a checkpoint, such as how much of it is done.
    damage,       ///< A record is damaged, and is left out.
    check,        ///< A check that `verify` or an audit has made, or cannot make.
  };

  Kind kind = Kind::checkpoint;
  std::string text = {};  ///< One line, without its newline.

  /// A callback that only wants the text can take a std::string_view.
  operator std::string_view() const noexcept { return text; }  // NOLINT(*-explicit-*)
};

NQUEENS_API std::ostream& operator<<(std::ostream& out, const Notice& notice);

using ProgressSink = std::function<void(const Progress&)>;
using NoticeSink = std::function<void(const Notice&)>;

inline constexpr int max_threads = 4096;

class Autosave;

struct Options {
  /// At most this many threads, the caller's included, and never more than a tbb::global_control
  /// of the host allows. 0 takes all that affinity, the container's quota and the caller's arena
  /// allow. 1 starts no thread.
  int threads = 0;

  /// For counting. With automatic, an existing checkpoint decides.
  Engine engine = Engine::automatic;

  /// A cap in bytes on the engine's working memory. To stay within it, a count takes slower paths,
  /// and then fewer threads. 0 takes most of what the machine or container has free.
  std::uint64_t memory = 0;

  /// A file in which a count records its finished tasks. The same call resumes from it, as does the
  /// program. Listing, merging and auditing ignore it. Other jobs that cannot resume refuse it.
  std::filesystem::path checkpoint = {};

  /// A stop request saves the checkpoint, if there is one, and makes the call throw Cancelled.
  std::stop_token stop = {};

  /// Called at the start, at the end, and up to ten times a second as tasks finish.
  ProgressSink progress = {};

  /// Gets what the program would say on standard error, such as a report of a damaged record.
  NoticeSink notice = {};

  /// "scalar", or the name of a vector target, such as "avx2". Empty takes the best.
  std::string simd = {};

  /// If there is no `checkpoint`, this saves a count that turns out to be long. See
  /// <nqueens/long_counts.hpp>.
  Autosave* autosave = nullptr;
};

}  // namespace nqueens
