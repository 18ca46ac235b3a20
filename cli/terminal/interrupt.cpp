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
#include <cstdlib>
#include <system_error>

#include "cli/command.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cli {
namespace {

constexpr char shut_down = 0;
constexpr double seconds_to_stop = 2;
std::atomic<int> watcher_pipe{-1};

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void wake_watcher(int signal) {
  const int saved_errno = errno;
  const auto byte = static_cast<char>(signal);
  [[maybe_unused]] const ssize_t written = ::write(watcher_pipe, &byte, 1);
  errno = saved_errno;
}

void handle_signals(void (*handler)(int)) {
  std::signal(SIGINT, handler);
  std::signal(SIGTERM, handler);
}

}  // namespace

Interrupt::Interrupt(std::optional<double> timeout_seconds, OnSignal on_signal) {
  if (::pipe(pipe_.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  watcher_pipe = pipe_[1];
  try {
    watcher_ = std::thread([=, this] { watch(timeout_seconds, on_signal); });
  } catch (const std::system_error& error) {
    for (const int end : pipe_) ::close(end);
    // A signal will end the program outright, which costs a checkpoint only the tasks in flight.
    if (!timeout_seconds) return;
    throw ResourceError("cannot start a thread to watch --timeout: " + error.code().message());
  }
  handle_signals(wake_watcher);
}

Interrupt::~Interrupt() {
  if (!watcher_.joinable()) return;
  handle_signals(SIG_DFL);
  wake_watcher(shut_down);
  watcher_.join();
  for (const int end : pipe_) ::close(end);
}

void Interrupt::watch(std::optional<double> timeout_seconds, OnSignal on_signal) {
  const Clock::time_point start = Clock::now();
  Clock::time_point first_signal;
  for (;;) {
    double wait = 3600;
    if (timeout_seconds && !source_.stop_requested()) {
      wait = std::clamp(*timeout_seconds - seconds_since(start), 0.0, wait);
      if (wait == 0) source_.request_stop();
    }
    pollfd readable{pipe_[0], POLLIN, 0};
    if (::poll(&readable, 1, static_cast<int>(std::ceil(wait * 1000))) <= 0) continue;
    char signal = shut_down;
    if (::read(pipe_[0], &signal, 1) != 1 || signal == shut_down) return;
    // A command that is blocked on a pipe cannot stop by itself, so a second try ends it. Launchers
    // send two signals in quick succession, which must not.
    const bool stuck = signal_ != 0 && seconds_since(first_signal) > seconds_to_stop;
    if (on_signal == OnSignal::exit || stuck) std::_Exit(exit_by_signal + signal);
    if (signal_.exchange(signal) == 0) first_signal = Clock::now();
    source_.request_stop();
  }
}

int Interrupt::exit_status() const {
  return signal_ != 0 ? exit_by_signal + signal_ : int{exit_incomplete};
}

std::string_view Interrupt::cause() const {
  if (signal_ == 0) return "timed out";
  return signal_ == SIGINT ? "interrupted" : "terminated";
}

}  // namespace nqueens::cli
