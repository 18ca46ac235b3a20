// Measuring time, by the wall clock and by the CPU's.
#pragma once

#include <chrono>
#include <ctime>

namespace nqueens {

// Wall-clock time since a start.
class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// For how long the system has run the calling thread. Time spent paused, or waiting for a CPU that
// others are using, does not count. It takes a system call.
inline double thread_cpu_seconds() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

struct TimeSpent {
  double seconds = 0;
  double cpu_seconds = 0;

  TimeSpent& operator+=(const TimeSpent& more) {
    seconds += more.seconds;
    cpu_seconds += more.cpu_seconds;
    return *this;
  }
};

// Both times since a start. Read it on the thread that made it.
class ThreadStopwatch {
 public:
  [[nodiscard]] TimeSpent time() const {
    const double cpu_seconds = thread_cpu_seconds() - cpu_start_;
    return {wall_.seconds(), cpu_seconds};
  }

 private:
  Stopwatch wall_;
  double cpu_start_ = thread_cpu_seconds();
};

}  // namespace nqueens
