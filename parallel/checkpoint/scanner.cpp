#include "parallel/checkpoint/scanner.hpp"

#include <algorithm>

namespace nqueens::checkpoint {
namespace {

constexpr std::size_t read_size = 1 << 16;
constexpr std::size_t opening_size = 3;

bool is_blank(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

// A brace, a quote and a letter, as in {"task. No JSON string holds these, since its quotes are
// escaped and no letter follows its last. So they start a record even after a line torn in a
// string.
bool opens_an_object(std::string_view text) {
  return text.size() >= opening_size && text[1] == '"' && text[2] >= 'a' && text[2] <= 'z';
}

// The size of the stretch that starts the text, or nothing if the text ends inside it.
std::optional<std::size_t> stretch_size(std::string_view text) {
  const std::size_t most = std::min(text.size(), Scanner::max_stretch);
  bool quoted = false;
  bool escaped = false;
  for (std::size_t at = 0; at < most; ++at) {
    const char byte = text[at];
    if (byte == '\n' || (byte == '}' && !quoted)) return at + 1;
    if (byte == '{' && at > 0 && (!quoted || opens_an_object(text.substr(at)))) return at;
    if (byte == '"' && !escaped) quoted = !quoted;
    escaped = byte == '\\' && !escaped;
  }
  if (most < Scanner::max_stretch) return std::nullopt;
  return most;
}

}  // namespace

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
  while (!source_is_dry_ && buffer_.size() - used_ < max_stretch + opening_size) {
    buffer_.erase(0, std::exchange(used_, 0));
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + read_size);
    const std::size_t added = source_({buffer_.data() + kept, read_size});
    buffer_.resize(kept + added);
    source_is_dry_ = added == 0;
  }
  return std::string_view(buffer_).substr(used_);
}

}  // namespace nqueens::checkpoint
