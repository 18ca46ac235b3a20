// Signals and --timeout, as a request to stop.
#pragma once

#include <array>
#include <stdexcept>
#include <stop_token>
#include <string_view>
#include <thread>

namespace nqueens::cli {

// Starts the clock of --timeout, which runs for the whole command.
void start_timeout(double seconds);

// As given to start_timeout, or infinity.
double timeout_seconds();

// How long poll() may wait: 0 once the timeout has passed, and never more than an hour.
int milliseconds_until_timeout();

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
    exit,          // it has not, and may be blocked in a write
  };

  explicit Interrupt(OnSignal on_signal = OnSignal::request_stop);
  ~Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

  // After a stop: 128 plus the signal or exit_incomplete, and "interrupted", "terminated" or "timed
  // out".
  [[nodiscard]] int exit_status() const;
  [[nodiscard]] std::string_view cause() const;

 private:
  void watch(OnSignal on_signal);

  std::stop_source source_;
  std::array<int, 2> pipe_{};
  std::thread watcher_;
};

}  // namespace nqueens::cli
