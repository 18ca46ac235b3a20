#include "parallel/count/recorder.hpp"

#include <cmath>
#include <ctime>
#include <random>
#include <utility>

#include "parallel/checkpoint/reader.hpp"

namespace nqueens {
namespace {

using checkpoint::AppendFile;

std::uint64_t microseconds(double seconds) { return std::llround(seconds * 1e6); }

}  // namespace

Recorder::Recorder(std::shared_ptr<const Plan> plan, const Stopwatch& clock, NoticeSink notice)
    : plan_(std::move(plan)), clock_(clock), notice_(std::move(notice)), ledger_(*plan_) {}

Provenance Recorder::attach(std::unique_ptr<AppendFile> file, const NoticeSink& notice,
                            const std::stop_token& stop) {
  checkpoint::Ledger all(*plan_);
  checkpoint::History history;
  bool has_header = false;
  if (file->exists()) {
    checkpoint::Reader reader(file->path(), stop, file->descriptor());
    history = reader.read_into(all, notice);
    has_header = reader.has_header();
    if (const auto torn = reader.torn_offset()) file->truncate(*torn);
    file->finish_line();
  } else {
    file->create();
  }
  if (notice && !file->is_locked()) {
    notice({Notice::Kind::checkpoint,
            checkpoint::quoted_name(file->path()) +
                " cannot be locked on this file system: let no other process write to it"});
  }
  if (!has_header) file->append(format_line(checkpoint::Header::of(*plan_)));

  if (runs_) runs_->describe_in(ledger_);
  writer_.emplace(*plan_);
  ledger_.for_each_record([&](const checkpoint::Record& record) {
    const Provenance& run = ledger_.provenance(record.run);
    all.add_run(record.run, run);
    if (all.add(record)) file->append(writer_->line(record, run));
  });
  // An earlier run's announcement stays until this run begins, which may yet be refused.
  if (!runs_ && history.announced) {
    announcement_ = format_line(checkpoint::Announcement{*history.announced});
  }
  file->append(announcement_);
  if (runs_) file->sync();  // a count that is under way is about to say that its work is saved

  ledger_ = std::move(all);
  file_ = std::move(file);
  last_writer_ = history.last_writer(ledger_);
  return history.announced.value_or(last_writer_);
}

void Recorder::close_file() {
  file_.reset();
  failure_.clear();
}

void Recorder::begin_run(const std::string& label, const std::optional<Shard>& shard, Simd simd) {
  const bool is_first = !runs_;
  if (is_first) {
    const std::size_t announced = std::exchange(announcement_, {}).size();
    if (file_ && announced > 0) file_->truncate(file_->size() - announced);
  } else {
    runs_->describe_in(ledger_);
  }
  const double since_last_record = clock_.seconds() - static_cast<double>(last_record_us_) * 1e-6;
  const std::time_t began = std::time(nullptr) - static_cast<std::time_t>(since_last_record);
  runs_.emplace(label, shard ? to_string(*shard) : "", simd, began);

  // The first record may be minutes away, and `resume` must find a new shard or label before then.
  const bool has_news = (shard && to_string(*shard) != last_writer_.shard) ||
                        (!label.empty() && label != last_writer_.label);
  if (!file_ || !is_first || !has_news || ledger_.is_complete()) return;
  announcement_ = format_line(checkpoint::Announcement{runs_->announcement()});
  file_->append(announcement_);
  file_->sync();
}

void Recorder::add(const TaskResult& result, bool may_start_thread) {
  const std::uint64_t now_us = microseconds(clock_.seconds());
  const std::uint64_t wall_us = now_us - std::exchange(last_record_us_, now_us);
  const double wall_seconds = static_cast<double>(wall_us) * 1e-6;
  const checkpoint::Record record{
      result.task, result.value, microseconds(result.time.cpu_seconds), wall_us,
      runs_->run_of_record(result.machine, wall_seconds, std::time(nullptr))};
  ledger_.add(record);
  const std::size_t announced = std::exchange(announcement_, {}).size();
  if (!file_) return;

  // Check the file before cutting off the announcement. Restoring it writes this record too.
  const bool looks = announced > 0 || since_look_.seconds() > AppendFile::sync_interval;
  if (looks && restore_if_disturbed()) return;
  if (announced > 0) file_->truncate(file_->size() - announced);
  runs_->describe_in(ledger_);
  file_->append(writer_->line(record, ledger_.provenance(record.run)));
  file_->sync_soon(may_start_thread, wall_seconds);  // the next task will take about as long
}

void Recorder::finish() {
  if (!failure_.empty()) throw ResourceError(failure_);
  if (file_ && !restore_if_disturbed()) file_->sync();
}

// Sync tools and editors replace a file with a copy, and our records would then go to a file
// without a name. So this attaches whatever has the name now. If it cannot, it saves the records
// beside that file and throws. A stop request must not cut either short.
bool Recorder::restore_if_disturbed() {
  since_look_ = {};
  if (file_->is_undisturbed()) return false;
  const std::filesystem::path path = file_->full_path();
  const std::string event =
      checkpoint::quoted_name(file_->path()) + " was changed, moved or removed during the count";
  close_file();  // its lock may be on the very file that is opened next
  try {
    attach(std::make_unique<AppendFile>(path));
  } catch (const std::exception& error) {
    rescue_beside(path, event + ", and the records cannot be put back: " + error.what());
  }
  if (notice_) notice_({Notice::Kind::checkpoint, event + ": its records have been put back"});
  return true;
}

void Recorder::rescue_beside(std::filesystem::path path, const std::string& failure) {
  path += ".rescued-" + std::to_string(std::random_device()());
  try {
    attach(std::make_unique<AppendFile>(path));
    failure_ = failure + "; they are in " + checkpoint::quoted_name(path) + " instead";
  } catch (const std::exception&) {
    failure_ = failure;
  }
  throw ResourceError(failure_);
}

}  // namespace nqueens
