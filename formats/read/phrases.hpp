// The short phrases that a line may hold: a pair, a size, or a stretch of numbers. Each function
// looks at the tokens from one point on, and either recognises its phrase or declines.
#pragma once

#include "formats/read/clause.hpp"

namespace nqueens::reading {

struct FoundPair {
  int row = 0;
  int column = 0;
  Cursor end = nullptr;
  std::string_view name = {};  // the "queen" of "queen(1,3)"
};

inline bool names_row(Cursor word) {
  return word->is("row") || (word[1].kind == '=' && (word->is("r") || word->is("y")));
}

inline bool names_column(Cursor word) {
  return word->is("col") || word->is("column") ||
         (word[1].kind == '=' && (word->is("c") || word->is("x")));
}

// "row 1, column 3" in either order, "x=3 y=1" or "Row 1: 3".
inline std::optional<FoundPair> keyed_pair_at(Cursor key) {
  const Cursor half = match(key, "w=?n");
  if (half == nullptr || !(names_row(key) || names_column(key))) return std::nullopt;
  const Cursor other_key = match(half, ",?=?");
  Cursor end = match(other_key, "w=?n");
  if (end == nullptr && key->text.size() > 1 && match(half, "=n,?\n")) {
    end = half + 2;
  } else if (end == nullptr || !(names_row(key) ? names_column(other_key) : names_row(other_key))) {
    return std::nullopt;
  }
  if (names_row(key)) return FoundPair{half[-1].value, end[-1].value, end};
  return FoundPair{end[-1].value, half[-1].value, end};
}

// "queen(1,3)", "x[1][3]", "q[1] = 3" or "Q1 = 3". "q[1] = 3 1 4 2" is a list.
inline std::optional<FoundPair> fact_at(Cursor name) {
  if (!is_letter(name->text[0]) || !is_one_of(name[1].kind, "(=")) return std::nullopt;
  const auto is_last_number = [](Cursor end) {
    return end != nullptr && after_separators(end)->kind != 'n';
  };
  if (name[1].kind == '(' && name[1].is_glued) {
    for (const std::string_view kinds : {"w(n,n)", "w(n)(n)"}) {
      if (const Cursor end = match(name, kinds)) {
        return {{name[2].value, end[-2].value, end, name->text}};
      }
    }
    const Cursor end = match(name, "w(n)=n");
    if (is_last_number(end)) return {{name[2].value, end[-1].value, end, name->text}};
  }
  if (!is_digit(name->text.back()) || !is_last_number(match(name, "w=n"))) return std::nullopt;
  const std::string_view stem = name->text.substr(0, name->text.find_last_not_of("0123456789") + 1);
  Clause words;  // only to get its letters in lower case
  words.add_word(stem);
  if (!is_listed(words.letters, " q x v r queen queens row col pos ")) return std::nullopt;
  return {{number_in(name->text.substr(stem.size())), name[2].value, name + 3, stem}};
}

// An entry "row: column" such as "0: 1", alone or in a dictionary.
inline std::optional<FoundPair> entry_at(Cursor token) {
  const Cursor end = match(token, "n=n");
  if (end == nullptr) return std::nullopt;
  const Cursor next = after_separators(end);
  if (!next->ends_line() && !next->is('}') && !match(next, "n=")) return std::nullopt;
  return {{token->value, token[2].value, end}};
}

// The token after "12:30" or "12:30:01,123", or null.
inline Cursor after_clock(Cursor token) {
  if (!token[1].is(':') || !token[2].is_glued || token[2].text.size() != 2) return nullptr;
  const Cursor end = match(token, "n=n=?n?");
  return end != nullptr && match(end, ",n") && end[1].is_glued ? end + 2 : end;
}

// The 8 of "8x8" or "8-queens", or else -1.
inline int size_in(std::string_view word) {
  const std::size_t sign = word.find_first_of("xX*-");
  if (sign == word.npos) return -1;
  const int size = number_in(word.substr(0, sign));
  const Token rest{.value = number_in(word.substr(sign + 1)), .text = word.substr(sign + 1)};
  return (word[sign] == '-' ? rest.is("queens") : whole_number(rest) == size) ? size : -1;
}

// The words from some point up to prose, a square, a key or a bracket. A dozen are enough to judge.
struct Stretch {
  int words = 0;
  int numbers = 0;
  int largest = 0;
  std::string marks;          // the words that are a single mark of a grid
  bool is_one_number = true;  // "1,234,567" or "1 234 567"
  Cursor end;

  explicit Stretch(Cursor token) : end(token) {
    for (; words < 12 && end->is_word() && end[1].kind != '='; end = after_separators(end + 1)) {
      if (end->kind == 'w' && (end->is_comment || is_prose(*end) || parse_square(end->text))) break;
      const std::size_t length = end->text.size();
      if (end->kind != 'n' || length > 3 || (words > 0 && length < 3) || words > 5) {
        is_one_number = false;
      }
      ++words;
      numbers += end->kind == 'n' || is_numeric(*end) ? 1 : 0;
      largest = std::max(largest, end->value);
      if (length == 1 && is_one_of(end->text[0], "QqXx._")) marks += end->text;
    }
  }

  // True also if it has slips, as in "1 3 O 2" or "1 3 ? ?", so that those are refused.
  [[nodiscard]] bool is_list() const {
    return numbers > 3 || (numbers == 3 && words < 5) ||
           (numbers == 2 && words > 3 && largest <= words);
  }
};

}  // namespace nqueens::reading
