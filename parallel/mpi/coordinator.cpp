// If rank 0 answered between its own tasks, every follower would wait on the longest of them. So
// its tasks run on other threads, and the main thread, which alone may call MPI, only answers.
#include <exception>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "parallel/mpi/messages.hpp"
#include "parallel/mpi/ranks.hpp"

namespace nqueens::mpi {
namespace {

// How often to look for reports. A follower keeps far more work than this in hand, and looking more
// often would slow this rank's own threads.
constexpr std::chrono::milliseconds poll_interval{4};

// How long to wait for the last reports after a stop. A rank that has died never sends one, and a
// launcher soon kills the others.
constexpr double seconds_to_wait_for_followers = 0.7;

constexpr std::size_t most_tasks_in_a_grant = 4096;

// One plan's tasks, on all ranks.
class Round {
 public:
  Round(const World& world, const Plan& plan, const TaskSource& source, const ResultSink& sink,
        int& followers_at_work)
      : world_(world),
        plan_(plan),
        source_(source),
        sink_(sink),
        followers_at_work_(followers_at_work),
        threads_(world.size(), 0) {}

  bool run(const Resources& resources, const Options& options, const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [&] { halt_.request_stop(); });
    const Bytes job =
        encode(Job{plan_.problem(), plan_.engine(), plan_.version(), plan_.task_count(), options});
    bool finished_here = false;
    std::jthread local =
        start_computing([&] { guarded([&] { finished_here = compute(resources); }); });
    for (int rank = 1; rank < world_.size(); ++rank, ++followers_at_work_) world_.send(rank, job);
    answer_followers();
    local.join();
    if (error_) std::rethrow_exception(error_);
    const bool complete = finished_here && granted_ == returned_;
    if (!complete && !stop.stop_requested()) {
      throw ResourceError("rank " + std::to_string(signalled_rank_) + " was stopped by a signal");
    }
    return complete;
  }

  [[nodiscard]] const std::vector<int>& threads_by_rank() const { return threads_; }

 private:
  // The first error stops every rank, and is thrown when they have stopped.
  void guarded(const std::function<void()>& action) {
    try {
      action();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!error_) error_ = std::current_exception();
      halt_.request_stop();
    }
  }

  bool compute(const Resources& resources) {
    return run_tasks(
        plan_, resources, [&] { return take(); }, [&](const TaskResult& result) { give(result); },
        halt_.get_token());
  }

  std::optional<TaskId> take() {
    const std::scoped_lock lock(mutex_);
    return source_();
  }

  void give(const TaskResult& result) {
    const std::scoped_lock lock(mutex_);
    if (sink_threw_) return;
    sink_threw_ = true;  // until it has returned
    sink_(result);
    sink_threw_ = false;
  }

  void answer_followers() {
    std::optional<Stopwatch> since_halt;
    while (followers_at_work_ > 0) {
      if (const std::optional<Packet> packet = world_.poll()) {
        guarded([&] { answer(packet->sender, decode<Report>(packet->bytes)); });
        continue;
      }
      if (halt_.stop_requested() && !since_halt) since_halt.emplace();
      if (since_halt && since_halt->seconds() > seconds_to_wait_for_followers) return;
      std::this_thread::sleep_for(poll_interval);
    }
  }

  void answer(int rank, const Report& report) {
    threads_[rank] = report.threads;
    if (report.ending == Ending::none) world_.send(rank, encode(grant_for(report)));
    guarded([&] {
      for (TaskResult result : report.results) {
        result.machine = &report.machine;
        give(result);
      }
      returned_ += report.results.size();
    });
    if (report.ending != Ending::none) guarded([&] { retire(rank, report); });
  }

  Grant grant_for(const Report& report) {
    Grant grant;
    grant.stop = halt_.stop_requested();
    double cost = 0;
    while (!grant.stop && grant.tasks.size() < most_tasks_in_a_grant &&
           (std::ssize(grant.tasks) < report.tasks_wanted || cost < report.cost_wanted)) {
      const std::optional<TaskId> task = take();
      grant.exhausted = !task;
      if (!task) break;
      grant.tasks.push_back(*task);
      cost += plan_.cost(*task);
    }
    granted_ += grant.tasks.size();
    return grant;
  }

  void retire(int rank, const Report& report) {
    --followers_at_work_;
    const std::string error = "rank " + std::to_string(rank) + ": " + report.error;
    if (report.ending == Ending::bad_option) throw std::invalid_argument(error);
    if (report.ending == Ending::mismatch) throw VerificationError(error);
    if (report.ending == Ending::failed) throw ResourceError(error);
    // This is no error yet, since the same signal may be on its way to this rank.
    if (report.ending == Ending::signalled) {
      signalled_rank_ = rank;
      halt_.request_stop();
    }
  }

  const World& world_;
  const Plan& plan_;
  const TaskSource& source_;
  const ResultSink& sink_;
  int& followers_at_work_;
  std::stop_source halt_;
  std::mutex mutex_;  // guards source_, sink_, error_ and sink_threw_
  std::exception_ptr error_;
  bool sink_threw_ = false;
  std::vector<int> threads_;
  int signalled_rank_ = 0;
  std::uint64_t granted_ = 0;
  std::uint64_t returned_ = 0;
};

}  // namespace

CountOutcome Coordinator::count(const Problem& problem, const CountJob& job,
                                const Options& options) {
  const auto distribute = [&](const Plan& plan, const Resources& resources,
                              const TaskSource& source, const ResultSink& sink,
                              const std::stop_token& stop, int& threads) {
    Round round(world_, plan, source, sink, followers_at_work_);
    const bool complete = round.run(resources, options, stop);
    for (const int more : round.threads_by_rank()) threads += more;
    return complete;
  };
  return run_count(problem, job, world_.share_of_host(options), distribute);
}

void Coordinator::dismiss(int status) const {
  if (followers_at_work_ > 0) world_.abort(status);
  for (int rank = 1; rank < world_.size(); ++rank) world_.send(rank, {});
}

}  // namespace nqueens::mpi
