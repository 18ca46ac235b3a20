// The inside of an Autosave, which the counts of a job share.
#pragma once

#include <condition_variable>
#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "nqueens/long_counts.hpp"
#include "parallel/checkpoint/append_file.hpp"
#include "parallel/count/recorder.hpp"

namespace nqueens {

// The keeper is either saving or waiting. While it waits, at first and after any failure, the
// records gather in memory. When the time comes, each count's recorder is attached to its file.
//
// A timer thread may do that at any moment, and it changes the recorder's ledger too. So every use
// that a count makes of its recorder goes through `guard`.
class [[gnu::visibility("hidden")]] Autosave::Keeper {
 public:
  explicit Keeper(AutosaveSettings settings);

  [[nodiscard]] bool takes_several_counts() const { return !settings_.job.empty(); }

  // Plans the count, and gives it a recorder that is attached to the file unless that is null.
  using Opener = std::function<std::shared_ptr<Recorder>(std::unique_ptr<checkpoint::AppendFile>)>;

  // Opens the count on the file that an earlier run left, or without a file.
  std::shared_ptr<Recorder> open(const Problem& problem, std::optional<Turn> symmetry,
                                 const Opener& opener);

  // Uses a recorder under the keeper's lock. If its file cannot be written, the count goes on.
  // Throws VerificationError once a file has been found to disagree with the records in memory.
  void guard(const std::function<void()>& use);

  // The count is over, for whatever reason.
  void close(Recorder& recorder) noexcept;

  [[nodiscard]] AutosaveState state() const;
  AutosaveState close_all();

 private:
  struct Kept {
    std::shared_ptr<Recorder> recorder;
    std::filesystem::path file;
    bool is_running = true;
  };

  [[nodiscard]] std::filesystem::path file_of(const Problem& problem,
                                              std::optional<Turn> symmetry) const;
  std::shared_ptr<Recorder> reopen(const std::filesystem::path& file, const Opener& opener) const;
  void claim_path();
  void save_if_due();
  void suspend_saving(const std::exception& failure);
  void start_timer();

  AutosaveSettings settings_;
  Stopwatch clock_;
  mutable std::recursive_mutex mutex_;  // a callback may ask for the state
  std::condition_variable_any changed_;
  AutosaveState state_;
  double due_;  // while it waits: when to save, in seconds on the clock
  bool has_opened_ = false;
  bool has_told_failure_ = false;
  std::exception_ptr disagreement_;
  std::optional<checkpoint::AppendFile> job_file_;  // its lock holds the folder
  std::vector<Kept> kept_;  // the counts that are running or not yet written
  std::jthread timer_;
};

}  // namespace nqueens
