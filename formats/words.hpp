// The characters and words that boards are written in. <cctype> would depend on the host's locale.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace nqueens {

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }
constexpr bool is_comma(char c) { return c == ',' || c == ';'; }
constexpr bool is_opening(char c) { return c == '[' || c == '('; }
constexpr bool is_closing(char c) { return c == ']' || c == ')'; }

constexpr bool is_queen(char c) { return c == 'Q' || c == 'q'; }
constexpr bool is_block(char c) { return c == 'X' || c == 'x' || c == '#'; }
constexpr bool is_cell(char c) {
  return is_queen(c) || is_block(c) || c == '.' || c == '_' || c == '-';
}

// What a person or a spreadsheet may put between the items of a line.
constexpr bool is_gap(char c) { return c == ' ' || is_comma(c) || is_quote(c); }

// The characters before the first gap or bracket.
constexpr std::string_view first_word(std::string_view text) {
  std::size_t size = 0;
  for (const char c : text) {
    if (!is_digit(c) && (is_gap(c) || is_opening(c) || is_closing(c))) break;
    ++size;
  }
  return text.substr(0, size);
}

// Decimal digits and nothing else.
inline std::optional<int> parse_digits(std::string_view word) {
  if (word.empty() || !is_digit(word[0])) return std::nullopt;
  int value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return value;
}

}  // namespace nqueens
