#include "parallel/checkpoint/scanner.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/stop.hpp"

namespace nqueens::checkpoint {
namespace {

// Longer than any line that we write. Longer text comes in stretches of this size.
constexpr std::size_t max_stretch = 4096;

// The bytes that opens_an_object looks at.
constexpr std::size_t opening_size = 3;

bool is_blank(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

// Whether a brace is followed by a quote and a letter, as in {"task. That cannot happen in a JSON
// string: a quote inside it is escaped, and no letter follows its closing quote. So these three
// bytes start a record even after a line that was torn in the middle of a string.
bool opens_an_object(std::string_view text) {
  return text.size() >= opening_size && text[1] == '"' && text[2] >= 'a' && text[2] <= 'z';
}

// The size of the stretch that starts the text, or nothing if the text ends inside it.
std::optional<std::size_t> stretch_size(std::string_view text) {
  const std::size_t most = std::min(text.size(), max_stretch);
  bool quoted = false;
  bool escaped = false;
  for (std::size_t at = 0; at < most; ++at) {
    const char byte = text[at];
    if (byte == '\n' || (byte == '}' && !quoted)) return at + 1;
    if (byte == '{' && at > 0 && (!quoted || opens_an_object(text.substr(at)))) return at;
    if (byte == '"' && !escaped) quoted = !quoted;
    escaped = byte == '\\' && !escaped;
  }
  if (most < max_stretch) return std::nullopt;
  return most;
}

}  // namespace

Scanner::Scanner(const std::filesystem::path& path, std::stop_token stop, int descriptor)
    : name_(quoted_name(path)), stop_(std::move(stop)), descriptor_(descriptor) {
  if (descriptor >= 0) {
    if (::lseek(descriptor, 0, SEEK_SET) != 0) fail(errno);
    return;
  }
  // Without O_NONBLOCK, opening a named pipe would wait for its writer, past any stop request.
  if (!own_.open(path, O_RDONLY | O_NONBLOCK)) fail(errno);
  descriptor_ = own_.get();
}

std::optional<Stretch> Scanner::next() {
  for (std::string_view ahead = look_ahead(); !ahead.empty(); ahead = look_ahead()) {
    const std::optional<std::size_t> size = stretch_size(ahead);
    const Stretch stretch{ahead.substr(0, size.value_or(ahead.size())), line_, offset_, !size};
    used_ += stretch.text.size();
    offset_ += stretch.text.size();
    if (stretch.text.back() == '\n') ++line_;
    if (!is_blank(stretch.text)) return stretch;
  }
  return std::nullopt;
}

std::string_view Scanner::look_ahead() {
  while (!has_ended_ && buffer_.size() - used_ < max_stretch + opening_size) read_more();
  return std::string_view(buffer_).substr(used_);
}

// It may return with nothing, so that a silent pipe does not outlast a stop request.
void Scanner::read_more() {
  constexpr int milliseconds_to_wait = 50;
  constexpr std::size_t read_size = 1 << 16;
  throw_if_stopped(stop_);
  pollfd readable{descriptor_, POLLIN, 0};
  const int ready = ::poll(&readable, 1, milliseconds_to_wait);
  if (ready == 0 || (ready < 0 && errno == EINTR)) return;
  buffer_.erase(0, std::exchange(used_, 0));
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + read_size);
  const ssize_t added = ::read(descriptor_, buffer_.data() + kept, read_size);
  if (added < 0 && errno != EINTR && errno != EAGAIN) fail(errno);
  buffer_.resize(kept + std::max<ssize_t>(added, 0));
  has_ended_ = added == 0;
}

void Scanner::fail(int error) const {
  throw std::invalid_argument("cannot read " + name_ + ": " +
                              std::generic_category().message(error));
}

}  // namespace nqueens::checkpoint
