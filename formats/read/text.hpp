// Text as people save it, turned into plain ASCII with '\n' line ends, in bounded memory.
//
// ICU decodes the bytes as their byte-order mark says, and as UTF-8 if there is none. Lookalikes
// such as curly quotes become the ASCII that they stand for, and other characters become '?'.
#pragma once

#include <unicode/ucnv.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "nqueens/formats.hpp"

namespace nqueens::reading {

using std::to_string;
using Line = std::uint64_t;

// What every part of the reader throws. The public functions put the input's name in front of it.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr const char* way_out = " (if the line is a remark, start it with #)";

// Line 0 stands for the input as a whole.
[[noreturn]] inline void refuse(Line line, const std::string& cause, const char* hint = "") {
  throw Refusal((line == 0 ? " " : ", line " + to_string(line) + ": ") + cause + hint);
}

// The start of some input in quotes, for a message.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown(1, '\'');
  return shown.append(text.substr(0, longest)).append(text.size() > longest ? "' and more" : "'");
}

// What word processors, web pages, East Asian keyboards and pretty printers put in place of ASCII.
inline std::string_view lookalike(char32_t character) {
  constexpr std::pair<std::u32string_view, std::string_view> lookalikes[] = {
      {U"\ufeff\u200b\ufe0e\ufe0f", ""},  // the byte-order mark, and others that have no width
      {U"\v\f\u00a0\u2002\u2003\u2009\u202f\u3000", " "},
      {U"‘’", "'"},
      {U"“”", "\""},
      {U"·•∙⋅・□▢▫◻◽☐⬜░", "."},
      {U"■▪◼◾⬛▒▓█●", "@"},
      {U"○◯", "o"},
      {U"…", "..."},
      {U"–—−", "-"},
      {U"→", ":"},
      {U"、", ","},
      {U"×✗✘❌", "x"},
      {U"│┃║", "|"},
      {U"♕♛👑👸", "Q"},
  };
  for (const auto& [characters, ascii] : lookalikes) {
    if (characters.find(character) != std::u32string_view::npos) return ascii;
  }
  return character >= U'─' && character <= U'╿' ? "=" : "?";  // the other parts of a frame
}

class Text {
 public:
  Text(ByteSource bytes, std::uint64_t max_bytes)
      : bytes_(std::move(bytes)), max_bytes_(max_bytes) {}

  // The rest of this line without its end, cut at `most` characters. Valid until the next call.
  std::string_view peek_line(std::size_t most) {
    for (std::size_t searched = 0;; refill()) {
      const std::string_view ahead = std::string_view(text_).substr(position_, most);
      const std::size_t end = ahead.find('\n', searched);
      if (end != ahead.npos || ahead.size() == most || ended_) return ahead.substr(0, end);
      searched = ahead.size();
    }
  }

  // Passes characters that peek_line has shown.
  void skip(std::size_t count) { position_ += count; }

  // Passes the line end that stands next. False at the end of the input.
  bool pass_line_end() {
    if (position_ == text_.size()) return false;
    ++position_;
    ++line_;
    return true;
  }

  [[nodiscard]] Line line() const { return line_; }

 private:
  void refill() {
    text_.erase(0, std::exchange(position_, 0));
    const std::string_view block = read_block();
    const char* from = block.data();
    UErrorCode status = U_ZERO_ERROR;
    if (!converter_) {
      const char* marked =
          ucnv_detectUnicodeSignature(from, static_cast<int>(block.size()), nullptr, &status);
      converter_.reset(ucnv_open(marked != nullptr ? marked : "UTF-8", &status));
    }
    // A byte gives at most two units, and a few bytes may be left from the block before.
    decoded_.resize(std::max(decoded_.size(), 2 * block.size() + 32));
    char16_t* to = decoded_.data();
    ucnv_toUnicode(converter_.get(), &to, to + decoded_.size(), &from, from + block.size(), nullptr,
                   static_cast<UBool>(ended_), &status);
    if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
    if (U_FAILURE(status)) refuse(0, "has an encoding that cannot be read: save it as UTF-8");
    append({decoded_.data(), to});
  }

  std::string_view read_block() {
    constexpr std::size_t longest_mark = 5;  // the first block must hold the whole byte-order mark
    std::size_t size = 0;
    do {
      const std::size_t more = bytes_(std::span(block_).subspan(size));
      ended_ = more == 0;
      size += more;
      bytes_read_ += more;
    } while (!ended_ && bytes_read_ < longest_mark);
    if (bytes_read_ <= max_bytes_) return {block_.data(), size};
    refuse(0, "is too large: the limit is " + std::to_string(max_bytes_) + " bytes");
  }

  void append(std::u16string_view decoded) {
    const auto is_plain = [](auto c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\t'; };
    char16_t has_others = 0;  // as wide as a character, which lets the loop be vectorised
    for (const char16_t c : decoded) has_others |= static_cast<char16_t>(!is_plain(c));
    if (!after_return_ && has_others == 0) {
      text_.resize(text_.size() + decoded.size());
      std::ranges::transform(decoded, text_.end() - std::ssize(decoded),
                             [](char16_t c) { return static_cast<char>(c); });
      return;
    }
    for (std::size_t i = 0; i < decoded.size();) {
      char32_t character = decoded[i++];
      if (U16_IS_LEAD(character) && i < decoded.size() && U16_IS_TRAIL(decoded[i])) {
        character = U16_GET_SUPPLEMENTARY(character, decoded[i++]);
      }
      if (std::exchange(after_return_, character == '\r') && character == '\n') continue;
      if (character >= U'！' && character <= U'～') character -= U'！' - U'!';  // full width
      if (character == '\r') character = '\n';
      if (character == 0) {
        refuse(line_ + std::ranges::count(text_, '\n'),
               "a zero byte: save the text as UTF-8, or as UTF-16 with a byte-order mark");
      }
      const char ascii = static_cast<char>(character);
      text_ += is_plain(character) ? std::string_view(&ascii, 1) : lookalike(character);
    }
  }

  ByteSource bytes_;
  std::uint64_t max_bytes_;
  std::uint64_t bytes_read_ = 0;
  bool ended_ = false;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_{nullptr, ucnv_close};
  std::string block_ = std::string(1 << 16, '\0');
  std::u16string decoded_;

  bool after_return_ = false;  // the last character was '\r'
  std::string text_;
  std::size_t position_ = 0;
  Line line_ = 1;
};

}  // namespace nqueens::reading
