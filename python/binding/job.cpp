#include "python/binding/job.hpp"

#include <unistd.h>

#include <chrono>
#include <set>
#include <system_error>

namespace nqueens::python {
namespace {

std::set<Job*> jobs_with_threads;  // guarded by the GIL

}  // namespace

void without_gil(const std::function<void()>& body) {
  PyThreadState* const state = PyEval_SaveThread();
  std::exception_ptr error;
  try {
    body();
  } catch (...) {
    error = std::current_exception();
  }
  try {
    PyEval_RestoreThread(state);
  } catch (...) {
    // Before 3.14, Python ends a daemon thread that wakes during shutdown by unwinding its stack,
    // which aborts the process at the first noexcept frame. Do as 3.14 does, and sleep for good.
    for (;;) ::pause();
  }
  if (error) std::rethrow_exception(error);
}

void Channel::post(const char* kind, Deferred event) {
  const std::scoped_lock lock(mutex_);
  events_.emplace_back(kind, std::move(event));
}

void Channel::notice(std::string_view text) { post("notice", defer(std::string(text))); }

void Job::start(const Options& options, bool wants_progress, bool is_brief) {
  Channel& channel = *channel_;
  channel.options_ = options;
  channel.options_.stop = channel.stop_.get_token();
  channel.options_.notice = [&channel](const Notice& notice) { channel.notice(notice.text); };
  if (wants_progress) {
    channel.options_.progress = [&channel](const Progress& now) {
      channel.post("progress", defer(now));
    };
  }
  auto run = [&channel, owned = std::move(work_)] {
    try {
      channel.result_ = owned(channel);
    } catch (const Cancelled&) {
      // The result stays None. The caller knows why it stopped the job, and raises that.
    } catch (...) {
      channel.error_ = std::current_exception();
    }
    const std::scoped_lock lock(channel.mutex_);
    channel.has_ended_ = true;
    channel.ended_.notify_all();
  };
  if (is_brief) {
    run();
    return;
  }
  jobs_with_threads.insert(this);
  process_ = ::getpid();
  try {
    channel.thread_ = std::thread(std::move(run));
  } catch (const std::system_error& error) {
    jobs_with_threads.erase(this);
    throw ResourceError(std::string("cannot start a thread: ") + error.what());
  }
}

Job::~Job() {
  jobs_with_threads.erase(this);
  halt();
  // A forked child has the job without its thread, which may have held the lock. Leave it be.
  if (is_inherited()) std::ignore = channel_.release();
}

bool Job::is_inherited() const { return process_ != 0 && process_ != ::getpid(); }

Channel& Job::channel() {
  if (is_inherited()) throw ResourceError("a call cannot go on in a process forked during it");
  return *channel_;
}

void Job::halt() {
  if (is_inherited() || !channel_->thread_.joinable()) return;
  channel_->stop_.request_stop();
  channel_->thread_.join();
}

bool Job::wait(double seconds) {
  Channel& work = channel();
  if (!work.thread_.joinable()) return true;
  bool has_ended = false;
  without_gil([&] {
    std::unique_lock lock(work.mutex_);
    has_ended = work.ended_.wait_for(lock, std::chrono::duration<double>(seconds),
                                     [&] { return work.has_ended_; });
  });
  if (has_ended) halt();
  if (work.may_end_early_) work.stop_.request_stop();
  return has_ended;
}

void Job::stop() {
  channel().stop_.request_stop();
  while (!wait(1)) {
  }
}

nb::list Job::take_events() {
  Channel& work = channel();
  std::unique_lock lock(work.mutex_);
  const auto events = std::exchange(work.events_, {});
  lock.unlock();
  nb::list pairs;
  for (const auto& [kind, event] : events) pairs.append(nb::make_tuple(kind, event()));
  return pairs;
}

nb::object Job::result() {
  const Channel& work = channel();
  if (work.thread_.joinable()) throw std::logic_error("the job has not ended");
  if (work.error_) std::rethrow_exception(work.error_);
  return work.result_();
}

void Job::stop_all() {
  for (Job* const job : jobs_with_threads) job->halt();
}

}  // namespace nqueens::python
