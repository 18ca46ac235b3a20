#include "formats/read/prose.hpp"

#include <algorithm>
#include <set>
#include <string_view>

#include "formats/read/lists.hpp"
#include "formats/read/marks.hpp"
#include "formats/read/row.hpp"
#include "formats/read/squares.hpp"

namespace nqueens::reading {
namespace {

constexpr std::string_view plain_marks = "QqXx#._-";

// Beyond two letters, a square's name is more likely a word with a number, such as "run1".
bool is_square(const Token& word, int size = 0) {
  const std::optional<NamedSquare> square =
      word.kind == 'w' ? parse_square(word.text) : std::nullopt;
  return square && square->file <= std::max(size, Board::max_size);
}

bool is_item(const Token& word) {
  const bool is_signed = word.text.size() > 1 && is_one_of(word.text[0], "+-");
  return word.is_word() && (is_digit(word.text[is_signed ? 1 : 0]) || is_square(word));
}

// "eeQe": queens, and a single other character for all the free squares.
bool is_drawn_row(std::string_view word) {
  const std::size_t other = word.find_first_not_of("Qq");
  if (word.size() < 4 || other == word.npos || word.find_first_of("Qq") == word.npos) return false;
  return is_made_of(word, std::string{'Q', 'q', word[other]});
}

// Two squares run together, perhaps with a slip between them: "d2a4" or "d2.a4".
bool is_two_squares(std::string_view word) {
  const std::size_t second = word.find_last_not_of("0123456789");
  if (second < 2 || second > 4 || !parse_square(word.substr(second))) return false;
  return parse_square(word.substr(0, 2)).has_value();
}

bool is_prose(const Token& word) {
  if (is_drawn_row(word.text) || is_two_squares(word.text)) return false;
  const auto is_wordy = [](char c) {
    return (is_letter(c) && !is_one_of(c, plain_marks)) || c == '?';
  };
  return word.kind == 'w' && std::ranges::count_if(word.text, is_wordy) >= 2 && !is_square(word);
}

// "Solution #2: 1 3 0 2" has no comment.
bool is_ordinal(const Token& word) {
  return word.text.starts_with('#') && number_in(word.text.substr(1)) >= 0;
}

// A stretch of words runs up to prose, a colon, a bracket or the "2." of a numbered list.
bool ends_stretch(const Token& token) {
  if (token.kind != 'w') return token.kind != 'n' && token.kind != ',';
  return token.is_comment() || token.text.ends_with('.') ||
         (is_prose(token) && !parse_square(token.text));
}

// Whether the stretch from here has the look of a board: 4 or more items that fit it, but for one
// slip. After a colon, 3 without a slip will do.
bool is_list(const Context& context, Cursor first, bool is_introduced) {
  int words = 0;
  Cursor end = first;
  for (; !ends_stretch(*end); ++end) words += end->is_word() ? 1 : 0;
  if (words < 3) return false;
  const bool goes_on = end->kind == '\n' && !context.tokens.is_whole_line();
  const int size = goes_on ? max_solve_size : words;
  const auto fitting = std::count_if(first, end, [&](const Token& word) {
    if (word.kind != 'w') return word.kind == 'n' && word.value <= size;
    return is_square(word, std::max(4 * size, context.size.value_or(0))) ||
           std::ssize(marks_in(word.text)) == words;
  });
  return words > 3 ? fitting >= words - 1 : is_introduced && fitting == words;
}

bool opens_list(const Context& context, Cursor opening, bool is_introduced) {
  Cursor first = opening;
  int depth = 0;
  for (; first->kind == '(' || first->text == "\t" || first->text == "|"; ++first) {
    depth += first->kind == '(' ? 1 : 0;
  }
  if (first->ends_line() || first->kind == ')') {
    return is_introduced && (opening->text != "{" || depth > 1);
  }
  if (!first->is_word()) return depth > 1;
  if (first[1].kind == '=' || (first[1].kind == '(' && first[1].is_glued)) {
    return false;  // a key or a fact
  }
  if (first[1].kind == ',' && (first->is("none") || first->is("null"))) return true;
  if (first->kind == 'w' && !marks_in(first->text).empty()) {
    return is_introduced || depth > 1 || first->quotes > 0 || first->text.size() > 3;
  }
  if (first->kind != 'n' && !is_square(*first, context.size.value_or(0))) {
    return depth > 1 && first->quotes > 0;
  }
  if (depth > 1 || is_list(context, first, is_introduced)) return true;
  if (matches(opening, "(n)") && opening[3].is_word() && !opening[3].is_comment()) {
    return false;  // "(1) ..."
  }
  while (!ends_stretch(*first)) ++first;
  return is_introduced && (first->kind == ')' || first->ends_line());
}

// The end of "Solution 1: 2413". After other labels, each digit must be a column of the board.
bool is_digit_string(const Token& label, std::string_view digits) {
  return digits.size() > 3 && digits.size() <= 10 &&
         (label.is("solution") || std::ranges::max(digits) - '0' <= std::ssize(digits));
}

// The number that ends a column's name, or a single letter's place in the alphabet.
int index_of(const Token& word) {
  if (word.text.size() == 1 && is_letter(word.text[0])) return to_lower(word.text[0]) - 'a' + 1;
  return number_in(word.text.substr(word.text.find_last_not_of("0123456789") + 1));
}

std::string_view stem_of(const Token& word) {
  return word.text.size() == 1 ? ""
                               : word.text.substr(0, word.text.find_last_not_of("0123456789") + 1);
}

// R writes "[,1] [,2]".
Cursor next_word(Cursor token) {
  while (token->kind == ',' || token->kind == ')' || matches(token, "(,")) ++token;
  return token;
}

}  // namespace

bool is_blank_line(Cursor line) {
  Cursor first = line;
  while (first->text == "\t") ++first;
  if (line->kind == '\n' || first->text.starts_with("```")) return true;
  if (!first->is_comment()) return false;
  const std::optional<Row> row = scan_row(line);
  return !row || row->is_grouped || !is_made_of(row->cells, "QqXx#._- ");
}

bool is_rule(Cursor line) {
  while (line->kind != '\n' && is_made_of(line->text, "-=+_*~:|<>^/\\,;\t")) ++line;
  return line->kind == '\n';
}

bool is_title(Cursor line) {
  int data = 0;
  int prose = 0;
  int others = 0;
  std::set<std::string_view> distinct;
  for (Cursor token = line; !token->ends_line(); ++token) {
    if (!token->is_word()) {
      others += !token->is_glued && is_one_of(token->text[0], "=:|") ? 1 : 0;
      continue;
    }
    if (token != line && token->is_glued && token[-1].kind == '=' && token[-1].is_glued) continue;
    const std::string_view word = token->text;
    const auto marks =
        std::ranges::count_if(word, [](char c) { return is_one_of(c, plain_marks); });
    const bool is_key = token[1].kind == '=' && token[1].is_glued;
    const bool is_row = (2 * marks > std::ssize(word) || is_drawn_row(word)) && word != "x" &&
                        !is_made_of(word, "-") && !is_key;
    const bool is_number = word.size() > 3 && number_in(word.substr(1)) >= 0;  // but for a slip
    if (is_prose(*token) || (is_digit(word[0]) && is_one_of('x', word))) {     // "8x8"
      ++prose;
    } else {
      ++(is_item(*token) || is_row || is_number ? data : others);
    }
    if (distinct.size() < 3) distinct.insert(word);
  }
  if (prose > 3 && distinct.size() < 3) return false;  // "empty queen empty empty"
  return data == 0 || (prose > 0 && data <= prose + others + 1);
}

std::optional<int> stated_size(Cursor token, Cursor end) {
  const auto whole = [](std::string_view text) {
    return number_in(text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0)));
  };
  for (const Cursor first = token; token != end && !token->ends_line(); ++token) {
    const std::size_t times = token->text.find_first_of("xX*");
    const int side = number_in(token->text.substr(0, times));
    if (side >= 0 && times != token->text.npos && whole(token->text.substr(times + 1)) == side) {
      return side;
    }
    if (matches(token, "nwn") && token[1].is("x") && token[2].value == side) return side;
    const bool is_size =
        token->is("size") && (token == first || token[-1].is("board") || token[-1].is("grid"));
    if (!is_size && !matches(token, "w=")) continue;
    const Cursor number = token + (token[1].kind == '=' ? 2 : 1);
    if (!(is_size || token->is("n")) || !number->is_word() || whole(number->text) < 0) continue;
    if (!matches(number + 1, ",n") && !number[1].is("to")) return whole(number->text);
  }
  return std::nullopt;
}

std::optional<Header> find_header(Cursor line) {
  const auto is_first = [](Cursor word) { return index_of(*word) == 0 || index_of(*word) == 1; };
  Cursor first = next_word(line);
  if (first->kind == 'w' && !is_first(first)) first = next_word(first + 1);
  if (!is_first(first)) return std::nullopt;
  int size = 0;
  for (Cursor word = first; !word->ends_line(); word = next_word(word + 1)) {
    const bool is_next = index_of(*word) == index_of(*first) + size++;
    if (!is_next || stem_of(*word) != stem_of(*first)) return std::nullopt;
  }
  return size > 2 ? std::optional(Header{first, size}) : std::nullopt;
}

Start find_board(const Context& context) {
  const Cursor line = context.tokens.ahead();
  bool starts_stretch = true;
  for (Cursor token = line; !token->ends_line() || is_ordinal(*token); ++token) {
    const bool is_introduced = token == line || token[-1].kind == '=' || token[-1].text == "\t";
    if (is_fen(*token)) return {Start::fen, token};
    const bool opens_braces = token->text == "{" && matches(token + 1, "n=n");
    const bool is_entry = token == line && matches(token, "n=n\n") && !token[2].is_glued &&
                          token[2].text.size() < 4;  // "0: 1", but not "12:30" or "1: 2413"
    if (opens_braces || is_entry || pair_at(token)) return {Start::pairs, token};
    // The first bracket of "array([1, 3, 0, 2], dtype=int)" is not the list's.
    const bool is_call =
        matches(token, "((") && token != line && token->is_glued && token[-1].kind == 'w';
    if (token->kind == '(' && !is_call && opens_list(context, token, is_introduced)) {
      return {Start::brackets, token};
    }
    if (token->is_word() && starts_stretch &&
        is_list(context, token, is_introduced && token != line)) {
      return {Start::items, token == after_separators(line) ? line : token};
    }
    if (token != line && matches(token, "n=n\n") && is_digit_string(token[-1], token[2].text)) {
      return {Start::items, token + 2};
    }
    if (token->kind != ',') starts_stretch = ends_stretch(*token);
  }
  const Cursor first = after_separators(line);
  const bool is_named = is_square(*first, context.size.value_or(0)) && !is_square(*first);
  if (is_title(line) && !is_named) return {};
  if (line->kind == '(' && line->text != "{") return {Start::brackets, line};
  return is_item(*first) || is_named ? Start{Start::items, line} : Start{};
}

}  // namespace nqueens::reading
