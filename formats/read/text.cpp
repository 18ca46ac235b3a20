#include "formats/read/text.hpp"

#include <unicode/ucnv.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <utility>

namespace nqueens::reading {
namespace {

// What word processors, web pages, East Asian keyboards and pretty printers put in place of ASCII.
std::string_view lookalike(char32_t character) {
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
      {U"×✗✘❌", "x"},
      {U"│┃║", "|"},
      {U"♕♛👑👸", "Q"},
  };
  for (const auto& [characters, ascii] : lookalikes) {
    if (characters.find(character) != std::u32string_view::npos) return ascii;
  }
  return character >= U'─' && character <= U'╿' ? "=" : "?";  // the other parts of a frame
}

}  // namespace

void refuse(Line line, const std::string& cause) {
  throw Refusal((line == 0 ? " " : ", line " + std::to_string(line) + ": ") + cause);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown(1, '\'');
  return shown.append(text.substr(0, longest)).append(text.size() > longest ? "' and more" : "'");
}

Text::Text(ByteSource bytes, std::uint64_t max_bytes)
    : bytes_(std::move(bytes)),
      max_bytes_(max_bytes),
      converter_(nullptr, ucnv_close),
      block_(1 << 16, '\0') {}

std::string_view Text::peek_line(std::size_t most) {
  for (std::size_t searched = 0;; refill()) {
    const std::string_view ahead = std::string_view(text_).substr(position_, most);
    const std::size_t end = ahead.find('\n', searched);
    if (end != ahead.npos || ahead.size() == most || ended_) return ahead.substr(0, end);
    searched = ahead.size();
  }
}

bool Text::pass_line_end() {
  if (position_ == text_.size()) return false;
  ++position_;
  ++line_;
  return true;
}

void Text::append(std::u16string_view decoded) {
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

std::string_view Text::read_block() {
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

void Text::refill() {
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

}  // namespace nqueens::reading
