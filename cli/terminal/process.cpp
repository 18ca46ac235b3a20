#include "cli/terminal/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>

#include "cli/command.hpp"

namespace nqueens::cli {
namespace {

// A signal handler reads these, so they take no lock and own no memory.
std::atomic<int> signal_pipe{-1};
std::atomic<int> first_diverted{0};
std::atomic<bool> has_unfinished_file{false};
std::array<char, PATH_MAX> unfinished_file{};

void on_stop_signal(int signal) {
  const int descriptor = signal_pipe;
  if (descriptor < 0) end_suddenly(exit_by_signal + signal);
  int none = 0;
  first_diverted.compare_exchange_strong(none, signal);
  const int saved_errno = errno;
  const auto byte = static_cast<char>(signal);
  [[maybe_unused]] const ssize_t written = ::write(descriptor, &byte, 1);
  errno = saved_errno;
}

// The next file to be opened would take a closed descriptor's number, and get our messages. The
// stand-in is open in the wrong direction, so that using it still fails.
void fill_closed_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(descriptor, F_GETFD) >= 0) continue;
    // A folder cannot be written even when it is opened again as /dev/stdout.
    if (descriptor != STDIN_FILENO || ::open("/dev/null", O_WRONLY) < 0) ::open("/", O_RDONLY);
  }
}

}  // namespace

void prepare_process() {
  fill_closed_descriptors();
  // Both would kill the process. As errors from write() they can be reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited {};
    ::sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) std::signal(signal, on_stop_signal);
  }
}

void divert_signals(int descriptor) { signal_pipe = descriptor; }

int diverted_signal() { return first_diverted; }

int end_process(int status) {
  // A failure, such as work that could not be saved, matters more than the signal.
  if (first_diverted == 0 || status == exit_no || status == exit_machine) return status;
  end_suddenly(exit_by_signal + first_diverted);
}

void end_suddenly(int status) {
  if (has_unfinished_file) ::unlink(unfinished_file.data());
  if (status > exit_by_signal) {
    const int signal = status - exit_by_signal;
    std::signal(signal, SIG_DFL);
    sigset_t blocked_in_its_handler;
    sigemptyset(&blocked_in_its_handler);
    sigaddset(&blocked_in_its_handler, signal);
    ::pthread_sigmask(SIG_UNBLOCK, &blocked_in_its_handler, nullptr);
    std::raise(signal);
  }
  std::_Exit(status);  // the first process of a container survives its own signals
}

void remove_at_sudden_end(std::string_view path) {
  has_unfinished_file = false;
  if (path.empty() || path.size() >= unfinished_file.size()) return;
  unfinished_file[path.copy(unfinished_file.data(), path.size())] = '\0';
  has_unfinished_file = true;
}

}  // namespace nqueens::cli
