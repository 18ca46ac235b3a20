#include "parallel/checkpoint/checkpoint.hpp"

#include <random>
#include <set>
#include <stdexcept>
#include <utility>

#include "core/engines.hpp"

namespace nqueens::checkpoint {

Checkpoint::Checkpoint(const std::filesystem::path& path, const std::stop_token& stop)
    : path_(std::filesystem::absolute(path)),
      name_(quoted_name(path)),
      stop_(stop),
      file_(std::in_place, path) {
  if (file_->exists()) reader_.emplace(file_->bytes(stop), path, stop);
}

Checkpoint::Checkpoint(const std::filesystem::path& path, Ledger& ledger)
    : path_(std::filesystem::absolute(path)), name_(quoted_name(path)), ledger_(&ledger) {
  restore(path);
}

const Header& Checkpoint::header() const {
  if (!reader_) throw std::invalid_argument("cannot read " + name_ + ": there is no such file");
  return reader_->required_header();
}

std::unique_ptr<Plan> Checkpoint::make_plan(const Problem& problem, Engine engine,
                                            std::optional<Turn> symmetry) const {
  return reader_ ? reader_->make_plan(problem, engine, symmetry)
                 : nqueens::make_plan(problem, engine, {.stop = stop_, .symmetry = symmetry});
}

Provenance Checkpoint::start(Ledger& ledger, const NoticeSink& notice) {
  ledger_ = &ledger;
  notice_ = notice;
  writer_.emplace(ledger.plan());
  Provenance owner;
  if (reader_) {
    reader_->read_into(ledger, notice);
    owner = reader_->history().owner(ledger);
    owner_of_records_ = reader_->history().owner_of_records(ledger);
    if (const auto torn = reader_->torn_offset()) file_->truncate(*torn);
    file_->finish_line();
  } else {
    file_->create();
  }
  const std::string header = format_line(Header::of(ledger.plan()));
  if (!reader_ || !reader_->header()) {
    file_->append(header);
  } else if (reader_->format() < format_version) {
    newer_header_ = header;
  }
  reader_.reset();
  if (notice && !file_->is_locked()) {
    notice({Notice::Kind::checkpoint,
            name_ + " cannot be locked on this file system: let no other process write to it"});
  }
  return owner;
}

void Checkpoint::announce(const Provenance& run) {
  const bool has_news = (!run.shard.empty() && run.shard != owner_of_records_.shard) ||
                        (!run.label.empty() && run.label != owner_of_records_.label);
  if (!has_news || ledger_->is_complete()) return;
  announcement_ = format_line(Announcement{run});
  file_->append(announcement_);
  file_->sync();
}

void Checkpoint::sync_in_background() {
  if (file_->sync_in_background()) since_sync_.reset();
}

void Checkpoint::append(const Record& record, const Provenance& provenance) {
  ledger_->add_run(record.run, provenance);
  if (!announcement_.empty() || since_look_.seconds() > AppendFile::sync_interval) {
    restore_if_disturbed();
    since_look_ = {};
  }
  if (!announcement_.empty())
    file_->truncate(file_->size() - std::exchange(announcement_, {}).size());
  file_->append(std::exchange(newer_header_, {}) + writer_->line(record, &provenance));
  // The next chance comes when the next task ends, and that one will take about as long as this.
  const double next_task = static_cast<double>(record.wall_us) * 1e-6;
  if (since_sync_ && since_sync_->seconds() + next_task > 2 * AppendFile::sync_interval) {
    file_->sync();
    since_sync_.emplace();
  }
}

void Checkpoint::finish() {
  restore_if_disturbed();
  file_->sync();
}

void Checkpoint::restore_if_disturbed() {
  if (!failure_.empty()) throw ResourceError(failure_);
  if (file_->is_undisturbed()) return;
  const std::string event = name_ + " was changed, moved or removed during the count";
  try {
    restore(path_);
  } catch (const std::exception& error) {
    failure_ = event + ", and the records cannot be put back: " + error.what();
  }
  if (failure_.empty()) {
    if (!since_sync_ && !file_->sync_in_background()) since_sync_.emplace();
    if (notice_) notice_({Notice::Kind::checkpoint, event + ": its records have been put back"});
    return;
  }
  std::filesystem::path spare = path_;
  spare += ".rescued-" + std::to_string(std::random_device()());
  try {
    restore(spare);
  } catch (const std::exception&) {
    throw ResourceError(failure_);
  }
  throw ResourceError(failure_ + "; they are in " + quoted_name(spare) + " instead");
}

// A stop request must not cut this short.
void Checkpoint::restore(const std::filesystem::path& path) {
  const Plan& plan = ledger_->plan();
  file_.emplace(path);  // closes the old file first, which may be the same one
  std::set<Record> present;
  if (file_->exists()) {
    Ledger found(plan);
    Reader reader(file_->bytes({}), path);
    reader.read_into(found, {});
    found.for_each_record([&](const Record& record) { present.insert(record); });
    if (const auto torn = reader.torn_offset()) file_->truncate(*torn);
    file_->finish_line();
  } else {
    file_->create();
  }
  file_->append(format_line(Header::of(plan)));  // a header may be repeated
  newer_header_.clear();
  writer_.emplace(plan);
  ledger_->for_each_record([&](const Record& record) {
    if (present.contains(record)) return;
    file_->append(writer_->line(record, ledger_->provenance(record.run)));
  });
  file_->append(announcement_);
  file_->sync();
}

}  // namespace nqueens::checkpoint
