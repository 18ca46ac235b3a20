#include "parallel/checkpoint/bytes.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "core/stop.hpp"

namespace nqueens::checkpoint {
namespace {

// A silent pipe must not outlast a stop request.
constexpr int milliseconds_between_looks = 50;

[[noreturn]] void refuse(const std::string& name, int error) {
  throw std::invalid_argument("cannot read " + name + ": " +
                              std::generic_category().message(error));
}

// Without O_NONBLOCK, opening a named pipe would wait for its writer, past any stop request.
struct OpenFile {
  explicit OpenFile(const std::filesystem::path& path)
      : descriptor(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) {
    if (const int error = errno; descriptor < 0) refuse(quoted_name(path), error);
  }
  ~OpenFile() { ::close(descriptor); }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  int descriptor;
};

}  // namespace

std::string quoted_name(const std::filesystem::path& path) { return '\'' + path.string() + '\''; }

ByteSource bytes_of_file(const std::filesystem::path& path, const std::stop_token& stop) {
  const auto file = std::make_shared<const OpenFile>(path);
  return [file, source = bytes_of_descriptor(file->descriptor, quoted_name(path), stop)](
             std::span<char> buffer) { return source(buffer); };
}

ByteSource bytes_of_descriptor(int descriptor, std::string name, std::stop_token stop) {
  return [descriptor, name = std::move(name), stop = std::move(stop)](std::span<char> buffer) {
    for (;;) {
      throw_if_stopped(stop);
      pollfd readable{descriptor, POLLIN, 0};
      const int ready = ::poll(&readable, 1, milliseconds_between_looks);
      if (ready == 0 || (ready < 0 && errno == EINTR)) continue;
      const ssize_t size = ::read(descriptor, buffer.data(), buffer.size());
      if (size >= 0) return static_cast<std::size_t>(size);
      if (errno != EINTR && errno != EAGAIN) refuse(name, errno);
    }
  };
}

ByteSource bytes_of_text(std::string text) {
  return [text = std::move(text), at = std::size_t{0}](std::span<char> buffer) mutable {
    const std::size_t size = text.copy(buffer.data(), buffer.size(), at);
    at += size;
    return size;
  };
}

}  // namespace nqueens::checkpoint
