#include "formats/read/text_source.hpp"

#include <unicode/utf16.h>

#include <algorithm>
#include <stdexcept>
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

std::string_view TextSource::peek_line(std::size_t most) {
  for (std::size_t searched = 0;; refill()) {
    const std::string_view ahead = std::string_view(text_).substr(position_, most);
    const std::size_t end = ahead.find('\n', searched);
    if (end != ahead.npos || ahead.size() == most || ended_) return ahead.substr(0, end);
    searched = ahead.size();
  }
}

bool TextSource::pass_line_end() {
  if (position_ == text_.size()) return false;
  ++position_;
  ++line_;
  return true;
}

void TextSource::append(std::u16string_view decoded) {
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
      refuse_at(line_ + std::ranges::count(text_, '\n'),
                "a zero byte: save the text as UTF-8, or as UTF-16 with a byte-order mark");
    }
    const char ascii = static_cast<char>(character);
    text_ += is_plain(character) ? std::string_view(&ascii, 1) : lookalike(character);
  }
}

void TextSource::refill() {
  text_.erase(0, std::exchange(position_, 0));
  const std::u16string_view piece = decoder_.next();
  ended_ = piece.empty();
  append(piece);
}

void TextSource::refuse_at(std::uint64_t line, const std::string& cause) const {
  throw std::invalid_argument(decoder_.name() + ", line " + std::to_string(line) + ": " + cause);
}

void TextSource::refuse_whole(const std::string& cause) const {
  throw std::invalid_argument(decoder_.name() + " " + cause);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown(1, '\'');
  return shown.append(text.substr(0, longest)).append(text.size() > longest ? "' and more" : "'");
}

}  // namespace nqueens::reading
