// Text as people save it, turned into plain ASCII with '\n' line ends, in bounded memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "formats/read/decoder.hpp"

namespace nqueens::reading {

// Lookalikes such as curly quotes become the ASCII that they stand for, and other characters '?'.
class TextSource {
 public:
  // The decoder's name starts every error message.
  explicit TextSource(Decoder decoder) : decoder_(std::move(decoder)) {}

  // The rest of this line without its end, cut at `most` characters. Valid until the next look.
  std::string_view peek_line(std::size_t most);

  // Passes characters of this line that a look has shown.
  void skip(std::size_t count) { position_ += count; }

  // Passes the line end that stands next. False at the end of the input.
  bool pass_line_end();

  [[nodiscard]] std::uint64_t line() const { return line_; }

  // Each throws std::invalid_argument.
  [[noreturn]] void refuse(const std::string& cause) const { refuse_at(line_, cause); }
  [[noreturn]] void refuse_at(std::uint64_t line, const std::string& cause) const;
  [[noreturn]] void refuse_whole(const std::string& cause) const;

 private:
  void append(std::u16string_view decoded);
  void refill();

  Decoder decoder_;
  bool ended_ = false;
  bool after_return_ = false;
  std::string text_;
  std::size_t position_ = 0;
  std::uint64_t line_ = 1;
};

// The start of some input in quotes, for a message.
std::string excerpt(std::string_view text);

}  // namespace nqueens::reading
