#include "parallel/checkpoint/checkpoint.hpp"

#include <utility>

#include "core/engines.hpp"

namespace nqueens::checkpoint {

Checkpoint::Checkpoint(const std::filesystem::path& path, const std::stop_token& stop)
    : name_(quoted_name(path)), stop_(stop), file_(path) {
  if (file_.exists()) reader_.emplace(file_.bytes(stop), path, stop);
}

std::unique_ptr<Plan> Checkpoint::make_plan(const Problem& problem, Engine engine) const {
  return reader_ ? reader_->make_plan(problem, engine)
                 : nqueens::make_plan(problem, engine, {.stop = stop_});
}

void Checkpoint::start(Ledger& ledger, const NoticeSink& notice) {
  writer_.emplace(ledger.plan());
  if (reader_) {
    reader_->read_into(ledger, notice);
    if (const auto torn = reader_->torn_offset()) file_.truncate(*torn);
    file_.finish_line();
  } else {
    file_.create();
  }
  const std::string header = format_line(Header::of(ledger.plan()));
  if (!reader_ || !reader_->header()) {
    file_.append(header);
  } else if (reader_->format() < format_version) {
    newer_header_ = header;
  }
  reader_.reset();
  if (notice && !file_.is_locked()) {
    notice(name_ + " cannot be locked on this file system: let no other process write to it");
  }
}

void Checkpoint::sync_in_background() {
  if (file_.sync_in_background()) since_sync_.reset();
}

void Checkpoint::append(const Record& record, const Provenance& provenance) {
  file_.append(std::exchange(newer_header_, {}) + writer_->line(record, &provenance));
  // The next chance comes when the next task ends, and that one will take about as long as this.
  const double next_task = static_cast<double>(record.busy_us) * 1e-6;
  if (since_sync_ && since_sync_->seconds() + next_task > 2 * AppendFile::sync_interval) {
    file_.sync();
    since_sync_.emplace();
  }
}

}  // namespace nqueens::checkpoint
