#include "cli/terminal/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/output.hpp"

namespace nqueens::cli {

Input::Input(const std::string& path) {
  if (path != "-") {
    name_ = std::string(1, '\'').append(path).append(1, '\'');
    // Without O_NONBLOCK, opening a named pipe would wait for its writer, past any --timeout.
    descriptor_ = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor_ < 0) fail();
  }
  struct stat status {};
  is_stream_ = ::fstat(descriptor_, &status) == 0 && !S_ISREG(status.st_mode);
  claim_input(descriptor_, name_);
}

Input::~Input() {
  if (descriptor_ != STDIN_FILENO) ::close(descriptor_);
}

ByteSource Input::bytes() const {
  return [this](std::span<char> buffer) { return read(buffer); };
}

std::size_t Input::read(std::span<char> buffer) const {
  for (;;) {
    if (is_stream_) {
      const int wait = milliseconds_until_timeout();
      if (wait == 0) throw TimedOut("timed out while reading " + name_);
      pollfd readable{descriptor_, POLLIN, 0};
      if (::poll(&readable, 1, wait) <= 0) continue;
    }
    const ssize_t size = ::read(descriptor_, buffer.data(), buffer.size());
    if (size >= 0) return size;
    if (errno != EAGAIN && errno != EINTR) fail();
  }
}

void Input::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw std::invalid_argument("cannot read " + name_ + ": " + cause);
}

}  // namespace nqueens::cli
