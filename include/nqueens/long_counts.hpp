// Counts that outlive one call or one machine: estimates, shards, status, merging and auditing.
// The C interface is in <nqueens/long_counts.h>.
//
// The rules of <nqueens/nqueens.hpp> for threads, callbacks and exceptions hold here too. A
// function that reads checkpoints takes about 100 bytes of memory for each record, takes no lock,
// and so works on files that are still being written. It reports a damaged record to `notice` and
// leaves it out. It throws std::invalid_argument for a file that cannot be read or belongs to
// another count, and VerificationError if two records of one task disagree.
#pragma once

#if __cplusplus < 202002L
#include "nqueens/nqueens.hpp"  // for its one clear error
#else

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/config.h"
#include "nqueens/count.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/options.hpp"

namespace nqueens {

// Counting and estimating

/// One of `count` equal parts of a count: {3, 16} has tasks 3, 19, 35 and so on.
/// A faster machine can take several parts in a row: {3, 16, 2} is parts 3 and 4 of 16.
struct Shard {
  std::uint32_t index = 0;
  std::uint32_t count = 1;
  std::uint32_t parts = 1;
};

/// To and from "3/16" or "3..4/16". parse_shard throws std::invalid_argument for other text, and
/// for a part that does not exist.
[[nodiscard]] NQUEENS_API std::string to_string(const Shard& shard);
[[nodiscard]] NQUEENS_API Shard parse_shard(const std::string& text);

inline constexpr std::size_t max_label_size = 200;  ///< In bytes.

/// What to count on a board, and how to name the run.
struct CountJob {
  std::optional<Shard> shard = {};  ///< Do only this part.

  /// Names this run in the checkpoint. It is UTF-8, and empty takes the host's name.
  std::string label = {};

  bool unique = false;  ///< Count up to rotation and reflection. Needs a plain board, no shard.
  bool verify = false;  ///< Recompute a sample by another route, and tell `notice` the checks.

  /// Count only the solutions that this turn leaves unchanged. Needs a plain board, and goes with
  /// neither `unique` nor `verify`.
  std::optional<Turn> symmetry = {};
};

struct CountOutcome {
  /// The answer. There is none after a stop, for a shard, or for a merge that lacks tasks.
  std::optional<Count> total = {};

  Count partial_sum = 0;  ///< The solutions that the finished tasks have found.
  bool stopped = false;   ///< A stop request cut the work short.
  std::uint64_t tasks_done = 0;
  std::uint64_t tasks = 0;            ///< Of the shard, if there is one.
  std::uint64_t tasks_confirmed = 0;  ///< Those that two separate runs have recorded.
  double seconds = 0;                 ///< Wall time, with earlier runs but without verifying.
  int n = 0;
  Engine engine = Engine::dfs;
  int threads = 1;
  std::string simd = {};
  std::string missing = {};  ///< From a merge that lacks tasks: a sentence that names them.
  bool puzzle = false;
  std::optional<Turn> symmetry = {};
  std::optional<Shard> shard = {};
  std::vector<std::string> checks = {};  ///< What the total has passed, each as a sentence.
};

/// As nqueens::count, with shards, labels and checks. A stop request gives an outcome without a
/// total, not an exception. A total that is impossible or contradicts a
/// published one throws VerificationError, whose message holds the total.
[[nodiscard]] NQUEENS_API CountOutcome run_count(const Board& board, const CountJob& job = {},
                                                 const Options& options = {});

/// As run_count, for the board and symmetry that the file `options.checkpoint` names. The job's
/// shard and label are the file's unless they are given, and Shard{0, 1} does every task and has a
/// total.
[[nodiscard]] NQUEENS_API CountOutcome resume_count(const CountJob& job, const Options& options);

/// Makes run_count's checks on a total that was found in another way, such as by adding columns.
/// Returns those that apply to this board, as CountOutcome::checks, or throws VerificationError.
NQUEENS_API std::vector<std::string> checks_on_total(const Board& board, Count total);

/// An expected value with its 95% confidence interval.
struct Interval {
  double expected = 0;
  double low = 0;
  double high = 0;
};

struct Estimate {
  Interval seconds;          ///< Of wall time on this machine, for the tasks that are not done.
  std::uint64_t memory = 0;  ///< The most that the threads would take together, in bytes.
  std::uint64_t samples = 0;
  std::uint64_t tasks = 0;       ///< Of the shard, if there is one.
  std::uint64_t tasks_done = 0;  ///< Those that the checkpoint has.
  Engine engine = Engine::dfs;
  int threads = 1;
  std::string simd = {};
};

/// What run_count would take with these arguments, from timing parts of random tasks for at most
/// about 20 seconds. The checkpoint is only read. Throws Cancelled on a stop request.
[[nodiscard]] NQUEENS_API Estimate estimate_count(const Board& board, const CountJob& job = {},
                                                  const Options& options = {});

/// The board with each row held to one colour: the queen of row r stands on a square with r + c
/// even if bit r of the mask is set, and with r + c odd otherwise. The counts of all 2^n masks add
/// up to the board's. Throws std::invalid_argument if n > max_count_size or the mask passes row
/// n-1.
[[nodiscard]] NQUEENS_API Board with_white_rows(Board board, std::uint32_t mask);

// Saving only what turns out to be long

struct AutosaveSettings {
  /// The checkpoint, or with `job` a folder of them. The folders above it are made if need be.
  std::filesystem::path path = {};

  /// For a job of several counts, such as count_by_column or a loop over n. Each count then has its
  /// own checkpoint in the folder, and this text, which says what the job is, is stored beside
  /// them.
  std::string job = {};

  double after_seconds = 20;  ///< Until the first save, and from a failure until the next try.

  /// The three callbacks may be called from the autosave's own thread, and must not throw.
  std::function<void()> on_saving = {};  ///< The work so far has just been written.
  std::function<void(const std::string& cause)> on_failure = {};  ///< It will try again.

  /// A file that cannot be read, or is of another count, has been renamed to make way for a new
  /// one. Without this callback, a checkpoint of another count is refused instead.
  std::function<void(const std::string& cause, const std::filesystem::path&)> on_set_aside = {};
};

struct AutosaveState {
  bool is_saving = false;   ///< Every finished task is on the disk.
  bool holds_work = false;  ///< The path holds work of this job. After a failure it may lack some.
  bool is_complete = true;  ///< No count has been left unfinished.
  double seconds = 0;       ///< The wall time of the counts that have ended, with earlier runs.
};

/// A checkpoint that costs a short job no file. Name it in Options::autosave for the counts of one
/// job. Their records stay in memory until `after_seconds` have passed. Then a thread of its own
/// writes them all, and later records follow as they come. If the path exists, the job resumes from
/// it. A path that cannot be written, or is in use, never stops a count. The count tries again
/// later, and then skips the tasks that it finds there. Removing the path after the job is up to
/// the caller.
class NQUEENS_API Autosave {
 public:
  static constexpr const char* job_file_name = "nqueens-job.json";

  explicit Autosave(AutosaveSettings settings);
  ~Autosave();
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;

  [[nodiscard]] AutosaveState state() const;

  /// After the last count: lets go of the path, and returns the final state.
  AutosaveState close();

  /// For the library's own use.
  class Keeper;
  [[nodiscard]] Keeper& keeper() { return *keeper_; }

 private:
  std::unique_ptr<Keeper> keeper_;
};

// Watching

/// What a run has written about itself. Anyone can write any text here, so treat it as untrusted.
struct Provenance {
  std::string label = {};
  std::string release = {};  ///< Of nqueens.
  std::string cpu = {};
  std::string simd = {};
  std::string date = {};   ///< When the run began, in UTC: "2026-03-01T09:30:00Z".
  std::string shard = {};  ///< Empty for a whole count.

  friend bool operator==(const Provenance&, const Provenance&) = default;
};

/// The records of one start of a count on one machine.
struct RunSummary {
  std::string id = {};  ///< 16 hexadecimal digits. Empty for all the records of format version 1.
  Provenance provenance = {};  ///< Empty if the files do not have it.
  std::uint64_t tasks = 0;
  double cpu_seconds = 0;
  double fraction = 0;                    ///< Of the whole count's work.
  std::optional<std::time_t> ended = {};  ///< When its last record came, if it has a date.
};

/// One checkpoint, and the part of the count that it is for. A task counts as done if any of the
/// files has it.
struct FileStatus {
  std::filesystem::path path = {};
  std::optional<Shard> shard = {};  ///< As resume_count would take it. None is the whole count.
  std::string label = {};
  bool running = false;  ///< As checkpoint_is_in_use.
  std::optional<std::time_t> last_record = {};
  std::uint64_t tasks = 0;                  ///< Of its shard.
  std::uint64_t tasks_done = 0;             ///< Of those, in all the files together.
  std::uint64_t tasks_here = 0;             ///< Of those, in this file alone.
  double fraction = 0;                      ///< Of the work, not of the tasks.
  std::optional<double> seconds_left = {};  ///< Of wall time, at the pace of its latest records.
};

struct CheckpointStatus {
  int n = 0;
  bool puzzle = false;
  std::optional<Turn> symmetry = {};
  Engine engine = Engine::dfs;
  int plan = 0;                     ///< The version of the engine's division into tasks.
  std::optional<Count> total = {};  ///< Once every task is present, unless the checks refuse it.
  std::uint64_t tasks = 0;
  std::uint64_t tasks_done = 0;
  std::uint64_t tasks_confirmed = 0;  ///< Recorded by two separate runs. A copy confirms nothing.
  double fraction = 0;                ///< Of the work, not of the tasks.
  double cpu_seconds = 0;             ///< Spent by all threads of all runs.
  std::optional<double> cpu_seconds_left = {};  ///< At the pace so far, once there is a record.
  double seconds = 0;                           ///< The wall time that the tasks took.
  std::string missing = {};                     ///< A sentence that names the tasks, if any.
  std::vector<RunSummary> runs = {};            ///< By date.
  std::vector<FileStatus> files = {};
};

/// How far the count in these files has come. Throws Cancelled on a stop request.
[[nodiscard]] NQUEENS_API CheckpointStatus
checkpoint_status(const std::vector<std::filesystem::path>& files, const Options& options = {});

/// Whether a running count holds the file's lock. A copy of its file is not in use.
[[nodiscard]] NQUEENS_API bool checkpoint_is_in_use(const std::filesystem::path& file);

// Merging

struct MergeJob {
  /// Gets every intact record, with those that it already holds, even if tasks are missing or the
  /// total is refused. The same records give the same bytes, whatever their order.
  std::filesystem::path output = {};

  bool unique = false;  ///< As in CountJob.
  bool verify = false;  ///< As in CountJob, for at most about a minute.

  /// Gets what checkpoint_status would give, without a second reading of the files.
  std::function<void(const CheckpointStatus&)> on_status = {};
};

/// Adds up the files' records. The outcome has a total only if every task is present. A total is
/// refused as in run_count. A stop request while the files are read or written throws Cancelled,
/// and one during `unique` or `verify` gives an outcome that is `stopped`.
[[nodiscard]] NQUEENS_API CountOutcome
merge_checkpoints(const std::vector<std::filesystem::path>& files, const MergeJob& job = {},
                  const Options& options = {});

// Auditing

/// What an audit is about to do.
struct AuditForecast {
  std::uint64_t records = 0;
  double recorded_cpu_seconds = 0;  ///< What they took when they were made.
  double low_seconds = 0;  ///< The wall time to expect. A long audit times a sample for it.
  double high_seconds = 0;
  int threads = 1;
  std::string code = {};  ///< "scalar code", or "avx2 code by another route".
};

struct AuditJob {
  std::uint64_t sample = 100;  ///< How many records. More than there are takes them all.

  /// The same seed and records give the same sample anywhere. None takes a fresh one.
  std::optional<std::uint64_t> seed = {};

  std::vector<std::uint32_t> tasks = {};  ///< If any, these are checked in place of a sample.
  std::function<void(const AuditForecast&)> announce = {};  ///< Called before the work starts.
};

struct Mismatch {
  std::uint32_t task = 0;
  Count recorded;
  Count computed;
  std::string file = {};
  std::uint64_t line = 0;
  std::string run = {};  ///< As RunSummary::id.
  std::string label = {};
};

struct AuditReport {
  int n = 0;
  bool puzzle = false;
  std::uint64_t tasks = 0;
  std::uint64_t tasks_done = 0;
  std::string missing = {};                 ///< As in CheckpointStatus.
  std::vector<std::uint32_t> checked = {};  ///< In rising order. Empty if there are no records.
  std::vector<Mismatch> mismatches = {};    ///< Empty if all that were checked agree.
  std::optional<std::uint64_t> seed = {};   ///< None if the tasks were named.
  std::string simd = {};
  bool stopped = false;  ///< A stop request came after a mismatch was found.
};

/// Recomputes records on another code path than a count takes. That takes 1 to 3 times as long as
/// they took, or up to 100 times with simd = "scalar". The files need not be complete. A wrong
/// record is reported, not thrown. Throws std::invalid_argument if a named task has no record, and
/// Cancelled on a stop request, unless a mismatch has already been found.
[[nodiscard]] NQUEENS_API AuditReport
audit_checkpoints(const std::vector<std::filesystem::path>& files, const AuditJob& job = {},
                  const Options& options = {});

}  // namespace nqueens

#endif
