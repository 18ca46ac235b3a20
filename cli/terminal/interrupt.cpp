// A signal handler may not request a stop, which runs callbacks. It writes the signal's number to a
// pipe, and a thread that sleeps on the other end does the rest.
#include "cli/terminal/interrupt.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <csignal>
#include <optional>
#include <system_error>

#include "cli/command.hpp"
#include "cli/terminal/output.hpp"
#include "cli/terminal/process.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

constexpr char shut_down = 0;

// A command that has not stopped this long after a request may be blocked on a full pipe.
constexpr int seconds_to_stop = 2;

struct Timeout {
  double seconds;
  Clock::time_point start;
};

std::optional<Timeout> running_timeout;

bool is_blocked(int descriptor) {
  pollfd writable{descriptor, POLLOUT, 0};
  return ::poll(&writable, 1, 0) == 0;
}

}  // namespace

void start_timeout(double seconds) { running_timeout = Timeout{seconds, Clock::now()}; }

double timeout_seconds() { return running_timeout ? running_timeout->seconds : HUGE_VAL; }

int milliseconds_until_timeout() {
  constexpr double hour = 3600;
  const double left =
      running_timeout ? running_timeout->seconds - seconds_since(running_timeout->start) : hour;
  return static_cast<int>(std::ceil(std::clamp(left, 0.0, hour) * 1000));
}

Interrupt::Interrupt(OnSignal on_signal) {
  if (::pipe(pipe_.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  try {
    watcher_ = std::thread([=, this] { watch(on_signal); });
  } catch (const std::system_error& error) {
    for (const int end : pipe_) ::close(end);
    // A signal will end the program outright, which costs a checkpoint only the tasks in flight.
    if (!running_timeout) return;
    throw ResourceError("cannot start a thread to watch --timeout: " + error.code().message());
  }
  if (on_signal == OnSignal::request_stop) divert_signals(pipe_[1]);
}

Interrupt::~Interrupt() {
  if (!watcher_.joinable()) return;
  divert_signals(-1);
  [[maybe_unused]] const ssize_t written = ::write(pipe_[1], &shut_down, 1);
  watcher_.join();
  for (const int end : pipe_) ::close(end);
}

void Interrupt::watch(OnSignal on_signal) {
  std::optional<Clock::time_point> signalled_at;
  for (;;) {
    if (milliseconds_until_timeout() == 0) source_.request_stop();
    const bool stopping = source_.stop_requested();
    pollfd readable{pipe_[0], POLLIN, 0};
    const int ready =
        ::poll(&readable, 1, stopping ? seconds_to_stop * 1000 : milliseconds_until_timeout());
    if (ready == 0 && stopping && on_signal == OnSignal::exit && is_blocked(STDOUT_FILENO)) {
      if (!is_blocked(STDERR_FILENO)) say("timed out: the result is incomplete");
      end_suddenly(exit_incomplete);
    }
    if (ready <= 0) continue;
    char signal = shut_down;
    if (::read(pipe_[0], &signal, 1) != 1 || signal == shut_down) return;
    // A second try ends a command that cannot stop by itself. Launchers send two signals in quick
    // succession, which must not.
    if (!signalled_at) signalled_at = Clock::now();
    if (seconds_since(*signalled_at) > seconds_to_stop) end_suddenly(exit_by_signal + signal);
    source_.request_stop();
  }
}

int Interrupt::exit_status() const {
  return diverted_signal() != 0 ? exit_by_signal + diverted_signal() : int{exit_incomplete};
}

std::string_view Interrupt::cause() const {
  if (diverted_signal() == 0) return "timed out";
  return diverted_signal() == SIGINT ? "interrupted" : "terminated";
}

}  // namespace nqueens::cli
