#include "cli/terminal/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "nqueens/errors.hpp"

namespace nqueens::cli {

Output::Output(const std::optional<std::string>& path) {
  if (!path || *path == "-") return;
  name_ = fmt::format("'{}'", *path);
  descriptor_ = ::open(path->c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
  owned_ = true;
}

Output::~Output() {
  if (owned_) ::close(descriptor_);
}

void Output::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor_, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EPIPE) {
      throw ReaderGone();
    } else if (errno == EAGAIN) {  // the parent made the pipe non-blocking
      pollfd writable{descriptor_, POLLOUT, 0};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void Output::close() {
  if (std::exchange(owned_, false) && ::close(descriptor_) != 0) fail();
}

void Output::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw ResourceError(fmt::format("cannot write to {}: {}", name_, cause));
}

void print(std::string_view text) { Output().write(text); }

void say(std::string_view message) {
  std::fputs(fmt::format("nqueens: {}\n", message).c_str(), stderr);
}

}  // namespace nqueens::cli
