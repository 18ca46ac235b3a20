// Text as people save it, turned into plain ASCII with '\n' line ends, in bounded memory.
//
// ICU decodes the bytes as their byte-order mark says, and as UTF-8 if there is none. Lookalikes
// such as curly quotes become the ASCII that they stand for, and other characters become '?'.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "nqueens/formats.hpp"

struct UConverter;

namespace nqueens::reading {

using Line = std::uint64_t;

// What every part of the reader throws. The public functions put the input's name in front of it.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Line 0 stands for the input as a whole.
[[noreturn]] void refuse(Line line, const std::string& cause);

// The start of some input in quotes, for a message.
std::string excerpt(std::string_view text);

class Text {
 public:
  Text(ByteSource bytes, std::uint64_t max_bytes);

  // The rest of this line without its end, cut at `most` characters. Valid until the next look.
  std::string_view peek_line(std::size_t most);

  // Passes characters of this line that a look has shown.
  void skip(std::size_t count) { position_ += count; }

  // Passes the line end that stands next. False at the end of the input.
  bool pass_line_end();

  [[nodiscard]] Line line() const { return line_; }

 private:
  std::string_view read_block();
  void append(std::u16string_view decoded);
  void refill();

  ByteSource bytes_;
  std::uint64_t max_bytes_;
  std::uint64_t bytes_read_ = 0;
  bool ended_ = false;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
  std::string block_;
  std::u16string decoded_;

  bool after_return_ = false;
  std::string text_;
  std::size_t position_ = 0;
  Line line_ = 1;
};

}  // namespace nqueens::reading
