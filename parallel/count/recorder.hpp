// The records of a running count: in a ledger from the start, and in a file from when there is one.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "parallel/checkpoint/append_file.hpp"
#include "parallel/checkpoint/ledger.hpp"
#include "parallel/count/provenance.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens {

// For one thread at a time. What cannot be written throws ResourceError, and stays in the ledger.
class Recorder {
 public:
  // The clock was started with the count, before it was planned. `notice` hears when add() or
  // finish() has had to restore the file.
  Recorder(std::shared_ptr<const Plan> plan, const Stopwatch& clock, NoticeSink notice);

  [[nodiscard]] const checkpoint::Ledger& ledger() const { return ledger_; }
  [[nodiscard]] bool has_file() const { return file_ != nullptr; }

  // Records in this file from now on, and creates it if need be. The ledger gains the file's
  // records, and the file gains the ledger's. Returns the run whose shard and label a resumed
  // count takes over. This `notice` hears of damaged lines, and of a file system without locks.
  //
  // Throws std::invalid_argument for a file of another count, which stays as it was, and
  // VerificationError if two records disagree. The ledger is then unchanged.
  Provenance attach(std::unique_ptr<checkpoint::AppendFile> file, const NoticeSink& notice = {},
                    const std::stop_token& stop = {});
  void close_file();

  // Names the run to which the results from now on belong.
  void begin_run(const std::string& label, const std::optional<Shard>& shard, Simd simd);

  // If no thread may start, this sometimes waits for the disk.
  void add(const TaskResult& result, bool may_start_thread);

  // Waits until every record is on the disk, under the file's name. Call it again before telling
  // the user so, if time has passed.
  void finish();

 private:
  bool restore_if_disturbed();
  [[noreturn]] void rescue_beside(std::filesystem::path path, const std::string& failure);

  std::shared_ptr<const Plan> plan_;
  Stopwatch clock_;
  NoticeSink notice_;
  checkpoint::Ledger ledger_;
  std::optional<RunBook> runs_;
  std::uint64_t last_record_us_ = 0;  // on the clock

  std::unique_ptr<checkpoint::AppendFile> file_;
  std::optional<checkpoint::RecordWriter> writer_;
  Provenance last_writer_;    // the run that last added to the file before this one
  std::string announcement_;  // the text that ends the file until this run's first record
  Stopwatch since_look_;      // since the last check that the file is undisturbed
  std::string failure_;       // why the file could not be restored
};

}  // namespace nqueens
