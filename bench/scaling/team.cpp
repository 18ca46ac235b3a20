#include "bench/scaling/team.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace nqueens::scaling {
namespace {

// TBB promises no threads. When none has come for this long, the rest start without them.
constexpr std::chrono::seconds patience{2};

// The caller's thread outlives a run, so it must not stay pinned.
struct ReleaseAtEnd {
  const Pinner* pinner;

  ~ReleaseAtEnd() {
    if (pinner != nullptr) pinner->release();
  }
};

}  // namespace

// Runs on the thread that will use the worker.
std::unique_ptr<Worker> Team::make_worker() {
  const int position = arrive();
  if (control_.pinner != nullptr) control_.pinner->pin(position);
  wait_for_start();
  const ThreadStopwatch clock;
  std::unique_ptr<Worker> worker = plan_->make_worker(resources_.worker);
  add_time(clock.time());
  return worker;
}

Team::Team(const Workload& workload, int threads, RunControl control)
    : plan_(workload.new_plan()),
      resources_{.threads = threads, .worker = workload.worker},
      threads_(threads),
      control_(std::move(control)) {
  resources_.make_worker = [this] { return make_worker(); };
  resources_.on_fewer_threads = [this](int started) { threads_ = started; };
}

Sample Team::run(const TaskSource& source, const ResultSink& sink) {
  std::vector<bool> ran(resources_.threads);
  const ReleaseAtEnd release{control_.pinner};
  TimeSpent in_tasks;
  double last_result = 0;
  const auto record = [&](const TaskResult& result) {
    last_result = elapsed_seconds();
    in_tasks += result.time;
    ran[result.thread] = true;
    sink(result);
  };
  if (!run_tasks(*plan_, resources_, source, record, control_.stop)) throw Cancelled();
  sample_.seconds = last_result;
  add_time(in_tasks);
  sample_.threads_ran = static_cast<int>(std::count(ran.begin(), ran.end(), true));
  return sample_;
}

double Team::elapsed_seconds() const {
  const std::scoped_lock lock(mutex_);
  return start_ ? std::chrono::duration<double>(Clock::now() - *start_).count() : 0;
}

int Team::arrive() {
  const std::scoped_lock lock(mutex_);
  return arrived_++;
}

void Team::wait_for_start() {
  // A thread with no task never asks for a worker.
  const int expected = static_cast<int>(std::min<TaskId>(threads_, plan_->task_count()));
  std::unique_lock lock(mutex_);
  ++ready_;
  for (int seen = 0; !start_ && ready_ < expected && ready_ > seen;) {
    seen = ready_;
    started_.wait_for(lock, control_.stop, patience, [&] { return start_.has_value(); });
  }
  if (start_) return;
  start_ = Clock::now();
  started_.notify_all();
}

void Team::add_time(TimeSpent time) {
  const std::scoped_lock lock(mutex_);
  sample_.busy_seconds += time.seconds;
  sample_.cpu_seconds += time.cpu_seconds;
}

}  // namespace nqueens::scaling
