#include "formats/text_source.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

namespace nqueens {
namespace {

constexpr std::size_t block_bytes = 1 << 16;
constexpr char foreign = '?';

// What word processors, web pages and East Asian keyboards put in place of ASCII.
std::string_view lookalike(char32_t character) {
  constexpr std::pair<std::u32string_view, std::string_view> lookalikes[] = {
      {U"\ufeff\u200b\ufe0e\ufe0f", ""},  // the byte-order mark, and others that have no width
      {U"\t\v\f\u00a0\u2002\u2003\u2009\u202f\u3000", " "},
      {U"\u2018\u2019", "'"},
      {U"\u201c\u201d", "\""},
      {U"\u00b7", "."},
      {U"\u2026", "..."},
      {U"\u2655\u265b", "Q"},
  };
  for (const auto& [characters, ascii] : lookalikes) {
    if (characters.find(character) != std::u32string_view::npos) return ascii;
  }
  return {&foreign, 1};
}

}  // namespace

Decoder::Encoding Decoder::detect(std::string_view bytes) {
  if (bytes.size() < 2) return Encoding::utf8;
  if (bytes.starts_with("\xfe\xff") || bytes[0] == 0) return Encoding::utf16_big;
  if (bytes.starts_with("\xff\xfe") || bytes[1] == 0) return Encoding::utf16_little;
  return Encoding::utf8;
}

void Decoder::append(std::string_view bytes, std::string& text) {
  if (encoding_ == Encoding::unknown) encoding_ = detect(bytes);
  const auto is_plain = [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; };
  if (encoding_ != Encoding::utf8) {
    for (const char byte : bytes) add_utf16(byte, text);
  } else if (missing_bytes_ == 0 && !after_return_ && std::ranges::all_of(bytes, is_plain)) {
    text += bytes;
  } else {
    for (const char byte : bytes) add_utf8(byte, text);
  }
}

void Decoder::finish(std::string& text) {
  if (std::exchange(missing_bytes_, 0) > 0) add_character(foreign, text);
}

// Titles and comments may be in any code page, so a bad sequence is only a foreign character.
void Decoder::add_utf8(unsigned char byte, std::string& text) {
  const int leading_ones = std::countl_one(byte);
  if (leading_ones == 1 && missing_bytes_ > 0) {
    partial_ = partial_ << 6 | (byte & 0x3fU);
    if (--missing_bytes_ == 0) add_character(partial_ < 0x80 ? U'?' : partial_, text);
    return;
  }
  finish(text);
  if (leading_ones < 2 || leading_ones > 4) return add_character(byte, text);
  missing_bytes_ = leading_ones - 1;
  partial_ = byte & 0x7fU >> leading_ones;
}

void Decoder::add_utf16(unsigned char byte, std::string& text) {
  missing_bytes_ ^= 1;
  const char32_t first = std::exchange(partial_, byte);
  if (missing_bytes_ > 0) return;
  add_character(encoding_ == Encoding::utf16_big ? first << 8 | partial_ : partial_ << 8 | first,
                text);
}

void Decoder::add_character(char32_t character, std::string& text) {
  constexpr char32_t full_width_offset = U'\uff01' - U'!';
  if (std::exchange(after_return_, character == '\r') && character == '\n') return;
  if (character >= U'\uff01' && character <= U'\uff5e') character -= full_width_offset;
  if (character == '\r' || character == '\n') {
    text += '\n';
  } else if (character == 0 || (character >= ' ' && character <= '~')) {
    text += static_cast<char>(character);
  } else {
    text += lookalike(character);
  }
}

TextSource::TextSource(ByteSource bytes, std::string name, std::uint64_t max_bytes)
    : bytes_(std::move(bytes)),
      name_(std::move(name)),
      max_bytes_(max_bytes),
      block_(block_bytes, '\0') {}

std::string_view TextSource::peek_line(std::size_t most) {
  for (std::size_t searched = 0;;) {
    const std::string_view ahead = std::string_view(text_).substr(position_, most);
    const std::size_t end = ahead.find('\n', searched);
    if (end != std::string_view::npos || ahead.size() == most || ended_)
      return ahead.substr(0, end);
    searched = ahead.size();
    refill();
  }
}

void TextSource::skip_spaces() {
  while (peek() == ' ') ++position_;
}

void TextSource::skip_line() {
  while (peek() != '\0' && peek() != '\n') skip(peek_line(block_bytes).size());
  if (peek() == '\0') return;
  ++position_;
  ++line_;
}

// Drops what has been passed and adds at least one character, unless the input has ended.
bool TextSource::refill() {
  text_.erase(0, std::exchange(position_, 0));
  const std::size_t old_size = text_.size();
  while (!ended_ && text_.size() == old_size) {
    std::size_t size = bytes_(block_);
    if (size == 1 && bytes_read_ == 0) size += bytes_(std::span(block_).subspan(1));
    bytes_read_ += size;
    if (bytes_read_ > max_bytes_) {
      refuse_whole("is too large: the limit is " + std::to_string(max_bytes_) + " bytes");
    }
    ended_ = size == 0;
    decoder_.append({block_.data(), size}, text_);
    if (ended_) decoder_.finish(text_);
  }
  if (const std::size_t zero = text_.find('\0', old_size); zero != std::string::npos) {
    refuse_at(line_ + std::count(text_.data(), text_.data() + zero, '\n'),
              "a zero byte: this is not text in UTF-8 or UTF-16");
  }
  return text_.size() > old_size;
}

void TextSource::refuse_at(std::uint64_t line, const std::string& cause) const {
  throw std::invalid_argument(name_ + ", line " + std::to_string(line) + ": " + cause);
}

void TextSource::refuse_whole(const std::string& cause) const {
  throw std::invalid_argument(name_ + " " + cause);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown(1, '\'');
  return shown.append(text.substr(0, longest)).append(text.size() > longest ? "' and more" : "'");
}

}  // namespace nqueens
