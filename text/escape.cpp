#include "text/escape.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <array>
#include <cstdint>

namespace nqueens {

std::string printable(std::string_view text) {
  // ICU reads bytes that are not UTF-8 as U+FFFD. U+FFFE and U+FFFF go too, as XML forbids them.
  auto letters = icu::UnicodeString::fromUTF8({text.data(), static_cast<int32_t>(text.size())});
  for (int32_t i = 0; i < letters.length(); ++i) {
    if (letters[i] >= 0xfffd || u_isISOControl(letters[i]) != 0) letters.setCharAt(i, u'?');
  }
  std::string clean;
  return letters.toUTF8String(clean);
}

std::string terminal_text(std::string_view text) {
  const auto letters =
      icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
  icu::UnicodeString shown;
  for (std::int32_t i = 0; i < letters.length(); ++i) {
    const char16_t letter = letters[i];
    if (u_isISOControl(letter) != 0 && letter != u'\n' && letter != u'\t') {
      shown += icu::UnicodeString::fromUTF8(fmt::format("\\u{:04x}", static_cast<int>(letter)));
    } else {
      shown += letter;
    }
  }
  std::string bytes;
  return shown.toUTF8String(bytes);
}

std::string xml_text(std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
  std::string escaped;
  for (const char c : printable(text)) {
    const std::size_t which = special.find(c);
    escaped += which == std::string_view::npos ? std::string(1, c) : entities[which];
  }
  return escaped;
}

std::string markdown_text(std::string_view text) {
  constexpr std::string_view markup = "\\`*_[]|~$#@";
  std::string escaped;
  for (const char c : printable(text)) {
    const bool starts_a_link =
        (c == '/' && escaped.ends_with(':')) || (c == '.' && escaped.ends_with("www"));
    if (starts_a_link || markup.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '&' || c == '<' || c == '>' ? xml_text({&c, 1}) : std::string(1, c);
  }
  return escaped;
}

std::string csv_field(std::string_view text) {
  std::string field = printable(text);
  if (field.find_first_of("=+-@") == 0) field.insert(field.begin(), '\'');
  if (field.find_first_of(",\"") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace nqueens
