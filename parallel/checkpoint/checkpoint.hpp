// A checkpoint that this process holds, to resume from and add to.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>

#include "parallel/checkpoint/append_file.hpp"
#include "parallel/checkpoint/reader.hpp"

namespace nqueens::checkpoint {

// Use it in the order below. Nothing is created or changed before start(), so a file that is
// refused (std::invalid_argument) stays as it was.
class Checkpoint {
 public:
  Checkpoint(const std::filesystem::path& path, const std::stop_token& stop);

  // The file decides the plan's version, and with Engine::automatic the engine.
  [[nodiscard]] std::unique_ptr<Plan> make_plan(const Problem& problem, Engine engine) const;

  // Adds the file's records to the ledger, and makes the file ready for more of the same plan.
  void start(Ledger& ledger, const NoticeSink& notice);

  // For a run that may start threads. Without it, the caller of append() waits for the disk.
  void sync_in_background();

  void append(const Record& record, const Provenance& provenance);

  // Waits until every record is on the disk.
  void finish() { file_.sync(); }

 private:
  std::string name_;
  std::stop_token stop_;
  AppendFile file_;
  std::optional<Reader> reader_;
  std::optional<RecordWriter> writer_;
  std::string newer_header_;  // for a file of an older format, until it gets its first new record
  std::optional<Stopwatch> since_sync_ = Stopwatch();  // nothing while a thread does the syncing
};

}  // namespace nqueens::checkpoint
