// The inside of an Autosave, which the counts of a job share.
#pragma once

#include <condition_variable>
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

// It is either saving or waiting. While it waits, at first and after any failure, the records
// gather in their ledgers. When the time comes, every ledger is written to its file.
//
// A timer thread may write a recorder's file at any moment, so a count's own writes go through
// `guard`. A count may read its ledger without that lock, since the timer adds no records.
class [[gnu::visibility("hidden")]] Autosave::Keeper {
 public:
  explicit Keeper(AutosaveSettings settings);

  [[nodiscard]] bool takes_several_counts() const { return !settings_.job.empty(); }

  // Plans the count, and reads the file if the path is not empty.
  using Opener = std::function<std::shared_ptr<Recorder>(const std::filesystem::path&)>;

  // Opens the count on the file that an earlier run left, or without a file.
  std::shared_ptr<Recorder> open(const Problem& problem, std::optional<Turn> symmetry,
                                 const Opener& opener);

  // Does something that may write to a recorder's file. If that fails, the count goes on.
  void guard(const std::function<void()>& write);

  // The count is over, for whatever reason.
  void close(Recorder& recorder) noexcept;

  [[nodiscard]] std::filesystem::path file_of(const Problem& problem,
                                              std::optional<Turn> symmetry) const;
  [[nodiscard]] AutosaveState state() const;
  AutosaveState close_all();

 private:
  struct Kept {
    std::shared_ptr<Recorder> recorder;
    std::filesystem::path file;
    bool is_running = true;
  };

  std::shared_ptr<Recorder> reopen(const std::filesystem::path& file, const Opener& opener) const;
  void claim_path();
  void save_if_due();
  void save_waiting_counts();
  void suspend_saving(const std::exception& failure);
  void start_timer();

  AutosaveSettings settings_;
  Stopwatch clock_;
  mutable std::recursive_mutex mutex_;  // a callback may ask for the state
  std::condition_variable_any changed_;
  AutosaveState state_;
  double due_;  // on the clock, while it waits
  bool has_opened_ = false;
  bool has_told_failure_ = false;
  std::optional<checkpoint::AppendFile> job_file_;  // its lock holds the folder
  std::vector<Kept> kept_;                          // running, or not yet written
  std::jthread timer_;
};

}  // namespace nqueens
