#include "cli/terminal/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace nqueens::cli {

Input::Input(const std::string& path) {
  if (path == "-") return;
  name_ = std::string(1, '\'').append(path).append(1, '\'');
  descriptor_ = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) fail();
  owned_ = true;
}

Input::~Input() {
  if (owned_) ::close(descriptor_);
}

ByteSource Input::bytes() const {
  return [this](std::span<char> buffer) { return read(buffer); };
}

std::size_t Input::read(std::span<char> buffer) const {
  for (;;) {
    const ssize_t size = ::read(descriptor_, buffer.data(), buffer.size());
    if (size >= 0) return size;
    if (errno == EAGAIN) {  // the parent made the pipe non-blocking
      pollfd readable{descriptor_, POLLIN, 0};
      ::poll(&readable, 1, -1);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void Input::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw std::invalid_argument("cannot read " + name_ + ": " + cause);
}

}  // namespace nqueens::cli
