// The records of one count: in a ledger from the start, and in a file from when there is one.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "parallel/checkpoint/checkpoint.hpp"
#include "parallel/count/provenance.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens {

// For one thread at a time. What cannot be written throws ResourceError, and stays in the ledger.
class Recorder {
 public:
  // `file` may be null. The clock was started with the count, before it was planned.
  Recorder(std::shared_ptr<const Plan> plan, std::unique_ptr<checkpoint::Checkpoint> file,
           const Stopwatch& clock);

  [[nodiscard]] const std::shared_ptr<const Plan>& plan() const { return plan_; }
  [[nodiscard]] const checkpoint::Ledger& ledger() const { return ledger_; }
  [[nodiscard]] bool has_file() const { return file_ != nullptr; }

  // Reads the file's records. Returns the run that last worked on it, as History::owner.
  Provenance read(const NoticeSink& notice);

  // Names the run to which the results from now on belong.
  void begin_run(const std::string& label, const std::optional<Shard>& shard, Simd simd);

  // For a count that may start threads. Without it, add() waits for the disk.
  void sync_in_background();

  void add(const TaskResult& result);

  // Writes every record so far to a file, which may already hold some, and goes on adding to it.
  void save_to(const std::filesystem::path& path);

  // Waits until every record is on the disk.
  void finish();

  void close_file() { file_.reset(); }

 private:
  std::shared_ptr<const Plan> plan_;
  checkpoint::Ledger ledger_;
  std::unique_ptr<checkpoint::Checkpoint> file_;
  std::optional<RunBook> runs_;
  Stopwatch clock_;
  std::uint64_t last_record_us_ = 0;
};

}  // namespace nqueens
