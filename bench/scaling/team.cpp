#include "bench/scaling/team.hpp"

#include <algorithm>
#include <ctime>
#include <utility>
#include <vector>

namespace nqueens::scaling {
namespace {

// TBB promises no threads. When none has come for this long, the rest start without them.
constexpr std::chrono::seconds patience{2};

// The caller's thread outlives a run, so it must not stay pinned.
class Pinned {
 public:
  Pinned(const Pinner* pinner, int position) : pinner_(pinner) {
    if (pinner_ != nullptr) pinner_->pin(position);
  }

  ~Pinned() {
    if (pinner_ != nullptr) pinner_->release();
  }

  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;

 private:
  const Pinner* pinner_;
};

}  // namespace

double thread_cpu_seconds() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// The runner makes, uses and destroys each worker on one thread.
class Team::Member final : public Worker {
 public:
  Member(Team& team, const WorkerSettings& settings)
      : team_(team), pinned_(team.control_.pinner, team.arrive()) {
    team_.wait_for_start();
    const Clock::time_point start = Clock::now();
    cpu_start_ = thread_cpu_seconds();
    worker_ = team_.plan_->make_worker(settings);
    set_up_ = Clock::now() - start;
  }

  ~Member() override { team_.add_times(set_up_.count(), thread_cpu_seconds() - cpu_start_); }

  Count run(TaskId task, const std::stop_token& stop) override { return worker_->run(task, stop); }

 private:
  Team& team_;
  Pinned pinned_;
  double cpu_start_ = 0;
  std::chrono::duration<double> set_up_{};
  std::unique_ptr<Worker> worker_;
};

Team::Team(const Workload& workload, int threads, RunControl control)
    : plan_(workload.new_plan()),
      resources_{.threads = threads, .worker = workload.worker},
      threads_(threads),
      control_(std::move(control)) {
  resources_.make_worker = [this] { return std::make_unique<Member>(*this, resources_.worker); };
  resources_.on_fewer_threads = [this](int started) { threads_ = started; };
}

Sample Team::run(const TaskSource& source, const ResultSink& sink) {
  std::vector<bool> ran(resources_.threads);
  double task_seconds = 0;
  double last_result = 0;
  const auto record = [&](const TaskResult& result) {
    last_result = elapsed_seconds();
    task_seconds += result.seconds;
    ran[result.thread] = true;
    sink(result);
  };
  if (!run_tasks(*plan_, resources_, source, record, control_.stop)) throw Cancelled();
  sample_.seconds = last_result;
  sample_.busy_seconds += task_seconds;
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

void Team::add_times(double busy_seconds, double cpu_seconds) {
  const std::scoped_lock lock(mutex_);
  sample_.busy_seconds += busy_seconds;
  sample_.cpu_seconds += cpu_seconds;
}

}  // namespace nqueens::scaling
