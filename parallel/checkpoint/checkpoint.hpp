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

  // For a count that is under way: adds the ledger's records to the file, as start() would go on.
  Checkpoint(const std::filesystem::path& path, Ledger& ledger);

  // For a caller who knows nothing but the file. Throws std::invalid_argument if there is none.
  [[nodiscard]] const Header& header() const;

  // The file decides the plan's version, and with Engine::automatic the engine.
  [[nodiscard]] std::unique_ptr<Plan> make_plan(const Problem& problem, Engine engine,
                                                std::optional<Turn> symmetry) const;

  // Adds the file's records to the ledger, and makes the file ready for more of the same plan.
  // The caller adds each appended record to the ledger too, and keeps the ledger until finish().
  // Returns the run that last worked on the file, as History::owner.
  Provenance start(Ledger& ledger, const NoticeSink& notice);

  // Lets the file name this run's shard and label before its first record, if they are new to it.
  void announce(const Provenance& run);

  // For a run that may start threads. Without it, the caller of append() waits for the disk.
  void sync_in_background();

  void append(const Record& record, const Provenance& provenance);

  // Waits until every record is on the disk, under the checkpoint's name. Call it again before
  // telling the user so, if time has passed.
  void finish();

 private:
  // Sync tools and editors replace a file with a copy, and our appends would then go to a file
  // without a name. So if the file was disturbed, this adds to whatever has the name now the
  // records that it lacks. If it cannot, it saves them beside that file and throws ResourceError.
  void restore_if_disturbed();
  void restore(const std::filesystem::path& path);

  std::filesystem::path path_;
  std::string name_;
  std::stop_token stop_;
  std::optional<AppendFile> file_;
  Ledger* ledger_ = nullptr;
  NoticeSink notice_;
  std::string failure_;   // why the records could not be put back; every later call fails too
  Stopwatch since_look_;  // at whether the file is undisturbed
  std::optional<Reader> reader_;
  std::optional<RecordWriter> writer_;
  Provenance owner_of_records_;
  std::string announcement_;  // with which the file ends, if it does
  std::string newer_header_;  // for a file of an older format, until it gets its first new record
  std::optional<Stopwatch> since_sync_ = Stopwatch();  // nothing while a thread does the syncing
};

}  // namespace nqueens::checkpoint
