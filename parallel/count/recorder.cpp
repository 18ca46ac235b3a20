#include "parallel/count/recorder.hpp"

#include <cmath>
#include <ctime>
#include <utility>

namespace nqueens {
namespace {

std::uint64_t microseconds(double seconds) { return std::llround(seconds * 1e6); }

}  // namespace

Recorder::Recorder(std::shared_ptr<const Plan> plan, std::unique_ptr<checkpoint::Checkpoint> file,
                   const Stopwatch& clock)
    : plan_(std::move(plan)), ledger_(*plan_), file_(std::move(file)), clock_(clock) {}

Provenance Recorder::read(const NoticeSink& notice) {
  return file_ ? file_->start(ledger_, notice) : Provenance();
}

void Recorder::begin_run(const std::string& label, const std::optional<Shard>& shard, Simd simd) {
  const bool is_first = !runs_;
  const double since_last_record = clock_.seconds() - static_cast<double>(last_record_us_) * 1e-6;
  const std::time_t began = std::time(nullptr) - static_cast<std::time_t>(since_last_record);
  runs_.emplace(label, shard ? to_string(*shard) : "", simd, began);
  if (file_ && is_first) file_->announce(runs_->announcement());
}

void Recorder::sync_in_background() {
  if (file_) file_->sync_in_background();
}

void Recorder::add(const TaskResult& result) {
  const std::uint64_t now_us = microseconds(clock_.seconds());
  const std::uint64_t wall_us = now_us - std::exchange(last_record_us_, now_us);
  runs_->advance(static_cast<double>(wall_us) * 1e-6, std::time(nullptr));
  const checkpoint::Record record{result.task, result.value, microseconds(result.time.cpu_seconds),
                                  wall_us, runs_->run_on(result.machine)};
  try {
    if (file_) file_->append(record, runs_->provenance(record.run));
  } catch (...) {
    ledger_.add(record);
    throw;
  }
  ledger_.add(record);
}

void Recorder::save_to(const std::filesystem::path& path) {
  if (runs_) runs_->describe_in(ledger_);
  file_ = std::make_unique<checkpoint::Checkpoint>(path, ledger_);
  file_->sync_in_background();
}

void Recorder::finish() {
  if (file_) file_->finish();
}

}  // namespace nqueens
