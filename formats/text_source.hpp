// Text as people save it, turned into plain ASCII with '\n' line ends, in bounded memory.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace nqueens {

// Fills the start of the buffer and returns the number of bytes, which is 0 only at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

// Decodes UTF-8 and UTF-16. Lookalikes such as curly quotes become the ASCII that they stand for,
// and any other character becomes '?'.
class Decoder {
 public:
  // The first call must bring two bytes, if there are that many: they tell the encoding.
  void append(std::string_view bytes, std::string& text);
  void finish(std::string& text);

 private:
  enum class Encoding { unknown, utf8, utf16_little, utf16_big };

  static Encoding detect(std::string_view bytes);
  void add_utf8(unsigned char byte, std::string& text);
  void add_utf16(unsigned char byte, std::string& text);
  void add_character(char32_t character, std::string& text);

  Encoding encoding_ = Encoding::unknown;
  char32_t partial_ = 0;
  int missing_bytes_ = 0;
  bool after_return_ = false;
};

class TextSource {
 public:
  // The name starts every error message.
  TextSource(ByteSource bytes, std::string name, std::uint64_t max_bytes);

  // The rest of this line without its end, cut at `most` characters. Valid until the next look.
  std::string_view peek_line(std::size_t most);

  // The next character, or '\0' at the end.
  char peek() { return position_ < text_.size() || refill() ? text_[position_] : '\0'; }

  // Passes characters of this line that a look has shown.
  void skip(std::size_t count) { position_ += count; }
  void skip_spaces();
  void skip_line();

  [[nodiscard]] std::uint64_t line() const { return line_; }

  // Each throws std::invalid_argument.
  [[noreturn]] void refuse(const std::string& cause) const { refuse_at(line_, cause); }
  [[noreturn]] void refuse_at(std::uint64_t line, const std::string& cause) const;
  [[noreturn]] void refuse_whole(const std::string& cause) const;

 private:
  bool refill();

  ByteSource bytes_;
  std::string name_;
  std::uint64_t max_bytes_;
  std::uint64_t bytes_read_ = 0;
  bool ended_ = false;
  Decoder decoder_;
  std::string block_;
  std::string text_;
  std::size_t position_ = 0;
  std::uint64_t line_ = 1;
};

// The start of some input in quotes, for a message.
std::string excerpt(std::string_view text);

}  // namespace nqueens
