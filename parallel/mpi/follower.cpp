// Asking for each task when a thread comes free would cost a round trip for every few milliseconds
// of work. So a follower keeps a little work in hand, measured in time. Long tasks are fetched only
// when a thread is free, so none sits in a queue while another rank is idle.
#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <tuple>
#include <utility>

#include "core/engines.hpp"
#include "parallel/mpi/messages.hpp"
#include "parallel/mpi/ranks.hpp"

namespace nqueens::mpi {
namespace {

using std::chrono::milliseconds;

constexpr double seconds_in_hand = 0.06;      // for each thread; topped up when half is gone
constexpr milliseconds report_interval{100};  // the most that a result or a stop has to wait

// Passes tasks and results between the threads that compute and the one that talks to rank 0.
class Mailbox {
 public:
  Mailbox(const Plan& plan, const Resources& resources)
      : plan_(plan),
        machine_(this_machine(resources.worker.simd)),
        threads_(resources.threads),
        starving_(resources.threads) {}

  // Waits for a task, unless there will be none.
  std::optional<TaskId> take(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (tasks_.empty()) {
      starving_ = std::max(starving_, 1);
      for_talker_.notify_one();
      for_threads_.wait(lock, stop, [&] { return !tasks_.empty() || exhausted_; });
      if (tasks_.empty()) return std::nullopt;
    }
    const TaskId task = tasks_.front();
    tasks_.pop_front();
    latest_cost_ = plan_.cost(task);
    cost_in_hand_ -= latest_cost_;
    if (cost_wanted() > 0) for_talker_.notify_one();
    return task;
  }

  void give(const TaskResult& result) {
    const std::scoped_lock lock(mutex_);
    results_.push_back(result);
    cost_done_ += plan_.cost(result.task);
    seconds_done_ += result.time.seconds;
  }

  void set_threads(int threads) {
    const std::scoped_lock lock(mutex_);
    threads_ = threads;
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    for_talker_.notify_one();
  }

  // Waits until there is reason to report. The last report has an ending.
  Report next_report() {
    std::unique_lock lock(mutex_);
    for_talker_.wait_for(lock, report_interval, [&] {
      return closed_ || (!exhausted_ && (starving_ > 0 || cost_wanted() > 0));
    });
    return {.results = std::exchange(results_, {}),
            .machine = machine_,
            .threads = threads_,
            .tasks_wanted = starving_,
            .cost_wanted = cost_wanted(),
            .ending = closed_ ? Ending::done : Ending::none,
            .error = {}};
  }

  void deliver(const Grant& grant) {
    const std::scoped_lock lock(mutex_);
    for (const TaskId task : grant.tasks) {
      tasks_.push_back(task);
      cost_in_hand_ += plan_.cost(task);
    }
    if (!tasks_.empty()) starving_ = 0;
    exhausted_ = exhausted_ || grant.exhausted || grant.stop;
    for_threads_.notify_all();
  }

 private:
  // How much more work to ask for in advance: none while half of the full amount is in hand, and
  // none if a single task is more than that amount.
  [[nodiscard]] double cost_wanted() const {
    if (exhausted_ || seconds_done_ <= 0) return 0;
    const double full = threads_ * seconds_in_hand * cost_done_ / seconds_done_;
    return latest_cost_ <= full && cost_in_hand_ < full / 2 ? full - cost_in_hand_ : 0;
  }

  const Plan& plan_;
  Machine machine_;
  int threads_;
  std::mutex mutex_;
  std::condition_variable for_talker_;
  std::condition_variable_any for_threads_;
  std::deque<TaskId> tasks_;
  std::vector<TaskResult> results_;
  int starving_;  // threads known to have no task
  double cost_in_hand_ = 0;
  double latest_cost_ = 0;
  double cost_done_ = 0;
  double seconds_done_ = 0;
  bool exhausted_ = false;
  bool closed_ = false;
};

// Fills in the last report, which the caller sends even if this throws.
void work_on(const Job& job, const World& world, const NoticeSink& notice,
             const std::stop_token& stop, Report& report) {
  const auto plan = make_plan(job.problem, job.engine, {.version = job.plan_version, .stop = stop});
  if (plan->task_count() != job.tasks) {
    throw std::invalid_argument("its plan differs from rank 0's: run one release on every machine");
  }
  Options options = world.share_of_host(job.options);
  options.notice = notice;
  Call call(options, job.problem.n);
  Resources resources = allot(*plan, call);
  Mailbox mailbox(*plan, resources);
  resources.on_fewer_threads = [&](int threads) { mailbox.set_threads(threads); };
  std::stop_source halt;
  const std::stop_callback on_stop(stop, [&] { halt.request_stop(); });
  std::packaged_task<void()> compute([&] {
    // Rank 0 keeps the tally of what was given and returned.
    std::ignore = run_tasks(
        *plan, resources, [&] { return mailbox.take(halt.get_token()); },
        [&](const TaskResult& result) { mailbox.give(result); }, halt.get_token());
  });
  std::future<void> computed = compute.get_future();
  const std::jthread computing = start_computing([&](const std::stop_token& unwinding) {
    const std::stop_callback on_unwinding(unwinding, [&] { halt.request_stop(); });
    compute();
    mailbox.close();
  });
  while ((report = mailbox.next_report()).ending == Ending::none) {
    world.send(0, encode(std::exchange(report, {})));
    const auto grant = decode<Grant>(world.wait(milliseconds(1)).bytes);
    if (grant.stop) halt.request_stop();
    mailbox.deliver(grant);
  }
  computed.get();
  if (stop.stop_requested()) report.ending = Ending::signalled;
}

Ending ending_for(const std::exception& error) {
  if (dynamic_cast<const std::invalid_argument*>(&error) != nullptr) return Ending::bad_option;
  if (dynamic_cast<const VerificationError*>(&error) != nullptr) return Ending::mismatch;
  if (dynamic_cast<const Cancelled*>(&error) != nullptr) return Ending::signalled;  // in planning
  return Ending::failed;
}

}  // namespace

void serve(const World& world, const std::function<void(const Options&)>& on_job,
           const NoticeSink& notice, const std::stop_token& stop) {
  for (;;) {
    const Packet packet = world.wait(milliseconds(5));
    if (packet.bytes.empty()) return;
    Report last;
    try {
      const auto job = decode<Job>(packet.bytes);
      on_job(job.options);
      work_on(job, world, notice, stop, last);
    } catch (const std::exception& error) {
      last.ending = ending_for(error);
      last.error = error.what();
    }
    world.send(0, encode(last));
  }
}

}  // namespace nqueens::mpi
