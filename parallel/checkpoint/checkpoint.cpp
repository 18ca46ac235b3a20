#include "parallel/checkpoint/checkpoint.hpp"

#include "core/engines.hpp"

namespace nqueens::checkpoint {

Checkpoint::Checkpoint(const std::filesystem::path& path, const std::stop_token& stop)
    : name_(quoted_name(path)), stop_(stop), file_(path) {
  if (file_.exists()) reader_.emplace(path, stop);
}

std::unique_ptr<Plan> Checkpoint::make_plan(const Problem& problem, Engine engine) const {
  return reader_ ? reader_->make_plan(problem, engine)
                 : nqueens::make_plan(problem, engine, {.stop = stop_});
}

void Checkpoint::start(Ledger& ledger, const NoticeSink& notice) {
  plan_ = &ledger.plan();
  const Header header = Header::of(*plan_);
  header_checksum_ = checksum(header);
  if (reader_) {
    reader_->read_into(ledger, notice);
    if (const auto torn = reader_->torn_offset()) file_.truncate(*torn);
    file_.finish_line();
  } else {
    file_.create();
  }
  if (!reader_ || !reader_->header()) file_.append(format_line(header));
  reader_.reset();
  if (notice && !file_.is_locked()) {
    notice(name_ + " cannot be locked on this file system: let no other process write to it");
  }
}

void Checkpoint::sync_in_background() {
  file_.sync_in_background();
  since_sync_.reset();
}

void Checkpoint::append(const Record& record) {
  file_.append(format_line(record, plan_->piece(record.task), header_checksum_));
  // The next chance comes when the next task ends, and that one will take about as long as this.
  const double next_task = static_cast<double>(record.busy_us) * 1e-6;
  if (since_sync_ && since_sync_->seconds() + next_task > 2 * AppendFile::sync_interval) {
    file_.sync();
    since_sync_.emplace();
  }
}

}  // namespace nqueens::checkpoint
