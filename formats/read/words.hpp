// What a single word can be: marks of a grid, a number, a square's name, or prose.
#pragma once

#include "formats/read/tokens.hpp"

namespace nqueens::reading {

// Q, q and 1 are queens, X, x and # are blocked, and . _ - are free. The rest are free squares to
// some programs, and queens or blocked squares to others.
inline constexpr std::string_view doubtful_marks = "0*oO+~@";

constexpr bool is_mark(char c) {
  return c == '.' || is_one_of(c, "Qq1Xx#_-") || is_one_of(c, doubtful_marks);
}

// The marks that a word stands for, or nothing. "True" and "1.0" are "1".
inline std::string_view marks_in(const Token& token) {
  const std::string_view word = token.text;
  if (word.size() > 1 && word.size() < 6) {
    if (word == "0." || word == "0.0" || token.is("false")) return "0";
    if (word == "1." || word == "1.0" || token.is("true")) return "1";
    // Q1 and -1 are items of a list. From four characters, X100 is more likely a row.
    if (word.size() < 4 && is_one_of(word[0], "QqXx-") && number_in(word.substr(1)) > 0) return {};
  }
  return std::ranges::all_of(word, [](char c) { return is_mark(c); }) ? word : std::string_view();
}

inline std::string why_not_a_row(std::string_view text) {
  const auto stranger =
      std::ranges::find_if(text, [](char c) { return !is_mark(c) && !is_one_of(c, " ,;|\t'\""); });
  return (stranger == text.end() ? "" : excerpt({&*stranger, 1}) + " in ") + excerpt(text) +
         " is not a square: use Q for a queen, X or # for a blocked square, and . _ or - for a "
         "free one";
}

// ".Q..", "..X." or "eeQe".
inline bool looks_like_row(std::string_view word) {
  const std::size_t other = word.find_first_not_of("QqXx");
  if (word.size() < 4 || other == word.npos || is_digit(word[other])) return false;
  return (has_any(word, "QqXx") && is_made_of(word, "QqXx#._-")) ||
         (has_any(word, "Qq") && is_made_of(word, std::string{'Q', 'q', word[other]}));
}

// The value of "3", or of "3." at the end of a sentence. Any other word gives -1.
inline int whole_number(const Token& word) {
  return word.text.ends_with('.') ? number_in(word.text.substr(0, word.text.size() - 1))
                                  : word.value;
}

// Whether a program might print this word as a column, rightly or not: "3", "3.0", "-1" or "None".
inline bool is_numeric(const Token& token) {
  std::string_view word = token.text;
  if (word.starts_with('-')) word.remove_prefix(1);
  if (word.ends_with(".0")) word.remove_suffix(2);
  if (whole_number(token) >= 0 || number_in(word) >= 0) return true;
  constexpr std::string_view gaps[] = {"none", "null", "nan", "na", "n/a", "#n/a", "inf"};
  return std::ranges::any_of(gaps, [&](std::string_view gap) { return token.is(gap); });
}

// Whether only a title or a label would have this word: it has two letters that are not marks, or
// it is a date or a time in seconds.
inline bool is_prose(const Token& token) {
  const std::string_view word = token.text;
  if (token.kind != 'w' || token.is_comment || is_numeric(token)) return false;
  const bool is_date = word.size() > 9 && is_one_of(word[4], "-/") && word[7] == word[4];
  const bool is_time = has_any(word, ".") && word.ends_with('s');
  const auto is_wordy = [](char c) { return (is_letter(c) && !is_one_of(c, "QqXx")) || c == '?'; };
  return std::ranges::count_if(word, is_wordy) > 1 || (is_digit(word[0]) && (is_date || is_time));
}

// A square as chess names it. Both numbers count from 1. Which row a rank is depends on the board's
// size.
struct NamedSquare {
  int file = 0;
  int rank = 0;

  // The size of the smallest board that has it.
  [[nodiscard]] int size() const { return std::max(file, rank); }
};

// Letters in either case, then a number from 1, and perhaps a full stop.
inline std::optional<NamedSquare> parse_square(std::string_view word) {
  int file = 0;
  for (; !word.empty() && is_letter(word[0]) && file <= max_board_size; word.remove_prefix(1)) {
    file = file * 26 + (to_lower(word[0]) - 'a' + 1);
  }
  if (word.ends_with('.')) word.remove_suffix(1);
  const NamedSquare square{file, number_in(word)};
  if (file == 0 || square.rank < 1 || square.size() > max_board_size) return std::nullopt;
  return square;
}

// The smallest board with a square of a word such as "e8!", "Qb4", "b4d5" or "e8-h8", or else 0.
inline int size_for_squares_in(std::string_view word) {
  const auto is_alphanumeric = [](char c) { return is_letter(c) || is_digit(c); };
  int size = 0;
  for (auto at = std::ranges::find_if(word, is_alphanumeric); at != word.end();) {
    if (is_one_of(*at, "QX") && at + 1 != word.end() && is_letter(at[1])) ++at;
    const auto end =
        std::find_if_not(std::find_if_not(at, word.end(), is_letter), word.end(), is_digit);
    const std::optional<NamedSquare> square = parse_square({at, end});
    if (!square) return 0;
    size = size == 0 ? square->size() : std::min(size, square->size());
    at = std::find_if(end, word.end(), is_alphanumeric);
  }
  return size;
}

}  // namespace nqueens::reading
