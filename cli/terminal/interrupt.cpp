// A signal handler may not request a stop, which runs callbacks. It writes the signal's number to a
// pipe, and a thread that sleeps on the other end does the rest.
#include "cli/terminal/interrupt.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <system_error>

#include "cli/command.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// Written to the pipe in place of a signal's number, it ends the watching thread.
constexpr char shut_down = 0;

// A command that has not stopped this long after a request may be blocked on a full pipe.
constexpr int seconds_to_stop = 2;

const Clock::time_point program_start = Clock::now();
double timeout = HUGE_VAL;
std::atomic<int> calls_waiting_for_reader{0};

// A signal handler reads these, so they take no lock and own no memory.
std::atomic<int> signal_pipe{-1};  // -1 while a signal should end the process at once
std::atomic<int> first_signal{0};  // of those that went to the pipe
std::atomic<bool> has_unfinished_file{false};
std::array<char, PATH_MAX> unfinished_file{};

// Ends the process from any thread or a signal handler. A status above 128 stands for the signal to
// die of.
[[noreturn]] void end_suddenly(int status) {
  if (has_unfinished_file) ::unlink(unfinished_file.data());
  if (status > exit_by_signal) {
    const int signal = status - exit_by_signal;
    std::signal(signal, SIG_DFL);
    // Inside its own handler, a signal is blocked.
    sigset_t only_this_signal;
    sigemptyset(&only_this_signal);
    sigaddset(&only_this_signal, signal);
    ::pthread_sigmask(SIG_UNBLOCK, &only_this_signal, nullptr);
    std::raise(signal);
  }
  std::_Exit(status);  // the first process of a container survives its own signals
}

void on_stop_signal(int signal) {
  const int descriptor = signal_pipe;
  if (descriptor < 0) end_suddenly(exit_by_signal + signal);
  int none = 0;
  first_signal.compare_exchange_strong(none, signal);
  const int saved_errno = errno;
  const auto byte = static_cast<char>(signal);
  [[maybe_unused]] const ssize_t written = ::write(descriptor, &byte, 1);
  errno = saved_errno;
}

// If 0, 1 or 2 is closed, the next file to be opened would take its number, and get our output. So
// a stand-in takes the number first. It is open in the wrong direction, so that using it still
// fails.
void fill_closed_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(descriptor, F_GETFD) >= 0) continue;
    // An output's stand-in is a folder, which cannot be written even by opening /dev/stdout.
    if (descriptor != STDIN_FILENO || ::open("/dev/null", O_WRONLY) < 0) ::open("/", O_RDONLY);
  }
}

bool is_blocked(int descriptor) {
  pollfd writable{descriptor, POLLOUT, 0};
  return ::poll(&writable, 1, 0) == 0;
}

}  // namespace

void prepare_process() {
  fill_closed_descriptors();
  // A closed pipe or a limit on file size would kill the process. Now write() fails, and we say
  // why.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited {};
    ::sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) std::signal(signal, on_stop_signal);
  }
}

int end_process(int status) {
  // A failure, such as work that could not be saved, matters more than the signal.
  if (first_signal == 0 || status == exit_no || status == exit_machine) return status;
  end_suddenly(exit_by_signal + first_signal);
}

void remove_at_sudden_end(std::string_view path) {
  has_unfinished_file = false;
  if (path.empty() || path.size() >= unfinished_file.size()) return;
  unfinished_file[path.copy(unfinished_file.data(), path.size())] = '\0';
  has_unfinished_file = true;
}

void set_timeout(double seconds) { timeout = seconds; }

double timeout_seconds() { return timeout; }

int milliseconds_until_timeout() {
  constexpr double hour = 3600;
  const double left = timeout - seconds_since(program_start);
  return static_cast<int>(std::ceil(std::clamp(left, 0.0, hour) * 1000));
}

WaitingForReader::WaitingForReader() { ++calls_waiting_for_reader; }

WaitingForReader::~WaitingForReader() { --calls_waiting_for_reader; }

Interrupt::Interrupt(OnSignal on_signal) {
  if (::pipe(pipe_.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  try {
    watcher_ = std::thread([=, this] { watch(on_signal); });
  } catch (const std::system_error& error) {
    for (const int end : pipe_) ::close(end);
    // We can do without the thread. A signal then ends the program at once, and a checkpoint
    // still loses only the running tasks.
    if (std::isinf(timeout)) return;
    throw ResourceError("cannot start a thread to watch --timeout: " + error.code().message());
  }
  if (on_signal == OnSignal::request_stop) signal_pipe = pipe_[1];
}

Interrupt::~Interrupt() {
  if (!watcher_.joinable()) return;
  signal_pipe = -1;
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
    if (ready == 0 && stopping && on_signal == OnSignal::exit && calls_waiting_for_reader > 0) {
      if (!is_blocked(STDERR_FILENO)) say("timed out: the result is incomplete");
      end_suddenly(exit_incomplete);
    }
    if (ready <= 0) continue;
    char signal = shut_down;
    if (::read(pipe_[0], &signal, 1) != 1 || signal == shut_down) return;
    // A later signal ends a command that cannot stop by itself. It must come after a pause, because
    // launchers such as mpirun send two signals in quick succession.
    if (!signalled_at) signalled_at = Clock::now();
    if (seconds_since(*signalled_at) > seconds_to_stop) end_suddenly(exit_by_signal + signal);
    source_.request_stop();
  }
}

int Interrupt::exit_status() const {
  return first_signal != 0 ? exit_by_signal + first_signal : int{exit_incomplete};
}

std::string_view Interrupt::cause() const {
  if (first_signal == 0) return "timed out";
  return first_signal == SIGINT ? "interrupted" : "terminated";
}

}  // namespace nqueens::cli
