// The one loop that runs tasks on threads. It is a TBB pipeline of three steps:
//
//     next()  ──▶  work(task, thread)  ──▶  take(result)
//     in order     on all threads           one at a time
//
// A parallel_reduce over task numbers would split them into blocks, and so start light tasks before
// heavy ones. A pipeline starts them in the order given, each when a thread comes free.
#pragma once

#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

#include "nqueens/errors.hpp"
#include "parallel/run/crew.hpp"

namespace nqueens {

class TaskLoop {
 public:
  enum class Delivery {
    // Each result is taken as soon as it is ready, even after a stop, so that no finished work is
    // lost. `next` and `take` never run at the same time, and may share data without a lock.
    as_finished,

    // Results are taken in the order of their tasks, and none after a stop. `next` may run beside
    // `take`, and keeps a few tasks a thread ahead of it.
    in_order,
  };

  // One thread never touches TBB. `notice` hears if the system allows fewer than `threads`.
  TaskLoop(int threads, const std::stop_token& stop, const NoticeSink& notice)
      : on_stop_(stop, [this] { halt(); }) {
    if (threads > 1) crew_.emplace(threads, notice);
  }

  // The threads that the system allowed. `work` is told which of them it is on, from 0.
  [[nodiscard]] int threads() const { return crew_ ? crew_->size() : 1; }

  // What long tasks must watch. It is triggered by the caller's token, by `halt`, and by an error.
  [[nodiscard]] const std::stop_token& stop() const { return stop_; }
  void halt() { halt_.request_stop(); }

  // `next` gives an optional task, and nothing when there are no more. Returns true if it came to
  // that and every result was taken, and false after a stop. The first exception from any of the
  // three halts the loop, and passes to the caller. Once `take` has thrown, it is not called again.
  template <class Next, class Work, class Take>
  [[nodiscard]] bool run(Delivery delivery, const Next& next, const Work& work, const Take& take) {
    using Task = std::invoke_result_t<const Next&>;
    using Result = std::optional<decltype(work(*next(), 0))>;
    const bool in_order = delivery == Delivery::in_order;
    bool ran_dry = false;
    bool take_threw = false;
    std::uint64_t started = 0;
    std::uint64_t taken = 0;

    const auto first_step = [&] {
      const std::unique_lock lock = lock_next_and_take(in_order);
      Task task;
      if (!stop_.stop_requested()) ran_dry = guarded([&] { task = next(); }) && !task;
      if (task) ++started;
      return task;
    };
    const auto second_step = [&](const Task& task) {
      Result result;
      if (!stop_.stop_requested()) guarded([&] { result = work(*task, this_thread()); });
      return result;
    };
    const auto third_step = [&](const Result& result) {
      const std::unique_lock lock = lock_next_and_take(in_order);
      if (!result || take_threw || (in_order && stop_.stop_requested())) return;
      take_threw = !guarded([&] { take(*result); });
      if (!take_threw) ++taken;
    };

    if (crew_) {
      run_pipeline<Task, Result>(in_order, first_step, second_step, third_step);
    } else {
      while (const Task task = first_step()) third_step(second_step(task));
    }
    if (error_) std::rethrow_exception(error_);
    return ran_dry && taken == started;
  }

 private:
  // TBB packs a small value into a pointer, in a way that does not compile for a std::optional.
  template <class Value>
  struct alignas(2 * sizeof(void*)) Boxed {
    Value value;
  };

  template <class Task, class Result, class First, class Second, class Third>
  void run_pipeline(bool in_order, const First& first, const Second& second, const Third& third) {
    using Mode = tbb::filter_mode;
    const auto source = [&](tbb::flow_control& flow) {
      guarded([&] { crew_->reinforce(); });
      Task task = first();
      if (!task) flow.stop();
      return Boxed<Task>{std::move(task)};
    };
    const auto middle = [&](const Boxed<Task>& task) { return Boxed<Result>{second(task.value)}; };
    const auto sink = [&](const Boxed<Result>& result) { third(result.value); };
    // A serial step may leave a result waiting until some thread has ended its next task, which can
    // take an hour. With a lock instead, the thread that made a result hands it in at once.
    const Mode last_mode = in_order ? Mode::serial_in_order : Mode::parallel;
    constexpr int tasks_ahead = 8;  // for each thread; enough to ride over one slow task
    const std::size_t in_flight = crew_->size() * (in_order ? tasks_ahead : 1);
    crew_->run([&] {
      // Bound to the caller's context, the loop would silently do nothing in a cancelled task
      // group.
      tbb::task_group_context context(tbb::task_group_context::isolated);
      tbb::parallel_pipeline(
          in_flight,
          tbb::make_filter<void, Boxed<Task>>(Mode::serial_in_order, source) &
              tbb::make_filter<Boxed<Task>, Boxed<Result>>(Mode::parallel, middle) &
              tbb::make_filter<Boxed<Result>, void>(last_mode, sink),
          context);
    });
  }

  // Returns false if `step` threw. No exception may leave a TBB task: TBB would carry it with its
  // own C++ runtime, and if ours is another, as with libc++, that corrupts the heap.
  template <class Step>
  bool guarded(const Step& step) {
    const auto attempt = [&] {
      try {
        step();
        return true;
      } catch (const Cancelled&) {
        if (!stop_.stop_requested()) fail();  // a callback has thrown it for reasons of its own
      } catch (...) {
        fail();
      }
      return false;
    };
    // A callback may wait for TBB work of its own. Its thread must not take up one of our steps
    // meanwhile, or it would ask for a lock that it already holds.
    return crew_ ? tbb::this_task_arena::isolate(attempt) : attempt();
  }

  void fail() {
    std::call_once(failed_, [this] { error_ = std::current_exception(); });
    halt();
  }

  [[nodiscard]] int this_thread() const {
    return crew_ ? tbb::this_task_arena::current_thread_index() : 0;
  }

  // Keeps `next` and `take` apart, where the delivery promises that.
  std::unique_lock<std::mutex> lock_next_and_take(bool in_order) {
    return crew_ && !in_order ? std::unique_lock(next_and_take_) : std::unique_lock<std::mutex>();
  }

  std::stop_source halt_;
  std::stop_token stop_ = halt_.get_token();
  std::stop_callback<std::function<void()>> on_stop_;
  std::optional<Crew> crew_;
  std::mutex next_and_take_;
  std::once_flag failed_;
  std::exception_ptr error_;
};

}  // namespace nqueens
