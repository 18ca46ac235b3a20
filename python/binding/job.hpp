// One call of the library, as Python sees it.
//
// Python runs a signal handler only on its main thread, between two bytecodes, so a call that
// merely released the GIL could not be stopped by Ctrl-C. Instead the work runs on a thread of its
// own, which never touches Python, while the caller waits in short spells (see _jobs.py). Between
// two spells it sees signals, and collects the progress and notices that the work has posted.
#pragma once

#include <nanobind/nanobind.h>
#include <sys/types.h>

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "python/binding/values.hpp"

namespace nqueens::python {

struct Settings {
  int threads = 0;
  Engine engine = Engine::automatic;
  std::uint64_t memory = 0;
  std::string simd;
  bool wants_progress = false;
  bool is_brief = false;  // starting a thread would take about as long as the work
};

// A C++ value that becomes a Python one later, on a thread that holds the GIL.
using Deferred = std::function<nb::object()>;

template <class Value>
Deferred defer(Value value) {
  return [held = std::move(value)] { return to_python(held); };
}

// The work's end of a job.
class Channel {
 public:
  explicit Channel(Settings settings) : settings_(std::move(settings)) {}

  [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }
  [[nodiscard]] Options options();

  void post(const char* kind, Deferred event);
  void notice(std::string_view text);

  // The work has something to return, so it is asked to stop when the caller's spell runs out.
  void offer_early_end() { may_end_early_ = true; }

 private:
  friend class Job;

  Settings settings_;
  std::stop_source stop_;
  std::atomic<bool> may_end_early_ = false;
  std::thread thread_;

  std::mutex mutex_;  // for the rest
  std::condition_variable ended_;
  bool has_ended_ = false;
  std::vector<std::pair<const char*, Deferred>> events_;
  Deferred result_;
  std::exception_ptr error_;
};

// The caller's end. Every member needs the GIL.
class Job {
 public:
  using Work = std::function<Deferred(Channel&)>;

  Job(const Settings& settings, Work work);
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  // True once the work has ended. Other Python threads run meanwhile.
  bool wait(double seconds);

  // Asks the work to end, and waits for that.
  void stop();

  // Pairs of a kind and a value, oldest first.
  nb::list take_events();

  // After the end: what the work returned or threw, or None if it was cancelled.
  nb::object result();

  // For the end of the process. A daemon thread's job must not outlive the library's statics.
  static void stop_all();

 private:
  [[nodiscard]] bool is_inherited() const;
  Channel& channel();
  void halt();

  pid_t process_ = 0;  // that has the thread, if there is one
  std::unique_ptr<Channel> channel_;
};

// `work` takes a Channel and returns anything that to_python takes. It must own what it uses.
template <class Work>
std::unique_ptr<Job> start(const Settings& settings, Work work) {
  return std::make_unique<Job>(
      settings, [owned = std::move(work)](Channel& channel) { return defer(owned(channel)); });
}

// Runs `body` while other Python threads run.
void without_gil(const std::function<void()>& body);

}  // namespace nqueens::python
