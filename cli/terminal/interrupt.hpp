// How the process starts, is asked to stop by a signal or by --timeout, and ends.
#pragma once

#include <array>
#include <stdexcept>
#include <stop_token>
#include <string_view>
#include <thread>

namespace nqueens::cli {

// Call this before opening any file. From then on SIGINT, SIGTERM and SIGHUP end the process at
// once unless an Interrupt takes them. A signal that was ignored at the start, as under nohup,
// stays so.
void prepare_process();

// Returns the status for main(), or dies of the signal that an Interrupt took. A shell ends its
// loop on Ctrl-C only if the program dies of the signal.
int end_process(int status);

// Names the one unfinished file to remove if the process ends at once. An empty path names none.
void remove_at_sudden_end(std::string_view path);

// The seconds of --timeout, counted from the start of the program. Without one they are infinite.
void set_timeout(double seconds);
double timeout_seconds();

// How long poll() may wait: 0 once the timeout has passed, and never more than an hour.
int milliseconds_until_timeout();

// Exists during a call that may wait for the reader of a pipe. If such a call keeps `list` or
// `solve` from stopping at the timeout, the process is ended.
struct WaitingForReader {
  WaitingForReader();
  ~WaitingForReader();
  WaitingForReader(const WaitingForReader&) = delete;
  WaitingForReader& operator=(const WaitingForReader&) = delete;
};

// The timeout passed before the command had an Interrupt.
struct TimedOut : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// While it exists, SIGINT, SIGTERM, SIGHUP and the timeout request a stop. The program dies of the
// signal later, in end_process(). Only one may exist at a time.
class Interrupt {
 public:
  enum class OnSignal {
    request_stop,  // the command has something to save or report
    exit,          // it has nothing to save, so a signal ends it at once
  };

  explicit Interrupt(OnSignal on_signal = OnSignal::request_stop);
  ~Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

  // After a stop.
  [[nodiscard]] int exit_status() const;         // 128 plus the signal, or exit_incomplete
  [[nodiscard]] std::string_view cause() const;  // "interrupted", "terminated" or "timed out"

 private:
  void watch(OnSignal on_signal);

  std::stop_source source_;
  std::array<int, 2> pipe_{};
  std::thread watcher_;
};

}  // namespace nqueens::cli
