// One call of the library, as Python sees it.
//
// Python runs a signal handler only on its main thread, between two bytecodes, so a call that
// merely released the GIL could not be stopped by Ctrl-C. Instead the work runs on a thread of its
// own, which never touches Python, while the caller waits a tenth of a second at a time (see
// _jobs.py). Between two waits it sees signals, and collects the progress and notices that the work
// has posted.
#pragma once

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

// A C++ value that becomes a Python one later, on a thread that holds the GIL.
using Deferred = std::function<nb::object()>;

template <class Value>
Deferred defer(Value value) {
  return [held = std::move(value)] { return to_python(held); };
}

// What the work shares with its caller: options in one direction, and events and the result in the
// other.
class Channel {
 public:
  // The caller's options, with a stop token and callbacks that lead to this channel.
  [[nodiscard]] const Options& options() const { return options_; }

  void post(const char* kind, Deferred event);
  void notice(std::string_view text);

  // Says that the work could now return a useful part of its result. It is then asked to stop when
  // the caller's present wait runs out, so that a slow listing hands over what it has.
  void offer_early_end() { may_end_early_ = true; }

 private:
  friend class Job;

  Options options_;
  std::stop_source stop_;
  std::atomic<bool> may_end_early_ = false;
  std::thread thread_;

  std::mutex mutex_;  // guards the members below
  std::condition_variable ended_;
  bool has_ended_ = false;
  std::vector<std::pair<const char*, Deferred>> events_;
  Deferred result_ = [] { return nb::none(); };
  std::exception_ptr error_;
};

// What Python holds. Every member function needs the GIL.
class Job {
 public:
  using Work = std::function<Deferred(Channel&)>;

  explicit Job(Work work) : work_(std::move(work)) {}
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  // Call it once. A brief job runs here and now, because starting a thread would take as long.
  void start(const Options& options, bool wants_progress, bool is_brief);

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

  Work work_;
  pid_t process_ = 0;  // the one that started the thread, or 0 if there is no thread
  std::unique_ptr<Channel> channel_ = std::make_unique<Channel>();
};

// `work` takes a Channel and returns anything that to_python takes. It must own what it uses.
template <class Work>
std::unique_ptr<Job> make_job(Work work) {
  return std::make_unique<Job>(
      [owned = std::move(work)](Channel& channel) { return defer(owned(channel)); });
}

// From `Result f(Arguments..., const Options&)` this makes `Job f(Arguments...)`, for module.def.
// The arguments are copied for another thread, so none may be a Python object.
template <class... Arguments, class Function>
auto as_job(Function function) {
  return [function](const Arguments&... arguments) {
    return make_job([=](Channel& channel) { return function(arguments..., channel.options()); });
  };
}

// Runs `body` while other Python threads run.
void without_gil(const std::function<void()>& body);

}  // namespace nqueens::python
