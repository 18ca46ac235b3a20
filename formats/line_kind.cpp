#include "formats/line_kind.hpp"

#include <algorithm>

#include "formats/squares.hpp"
#include "formats/words.hpp"

namespace nqueens {
namespace {

template <class Predicate>
std::string_view drop_while(std::string_view text, Predicate predicate) {
  return text.substr(std::ranges::find_if_not(text, predicate) - text.begin());
}

// Cells in one run, or each on its own. So "# . Q ." is a row and "# ------" is not.
bool is_row(std::string_view line) {
  std::size_t cells = 0;
  std::size_t runs = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (is_gap(line[i])) continue;
    if (!is_cell(line[i])) return false;
    ++cells;
    if (i == 0 || is_gap(line[i - 1])) ++runs;
  }
  return runs == 1 || runs == cells;
}

// '$' starts a comment in CSPLib's files, and boards get pasted with their Markdown fences.
bool is_comment(std::string_view line) {
  if (line.starts_with('#')) return !is_row(line);
  return line.starts_with('$') || line.starts_with("```");
}

bool starts_list(std::string_view line) {
  if (!is_opening(line[0])) return false;
  line = drop_while(line, [](char c) { return is_opening(c) || c == ' '; });
  return line.empty() || !is_letter(line[0]) || parse_square(first_word(line)) ||
         is_row(first_word(line));
}

bool is_parameter(std::string_view line) {
  std::string name(line.substr(0, std::ranges::find_if_not(line, is_letter) - line.begin()));
  std::ranges::transform(name, name.begin(), to_lower);
  line = drop_while(line.substr(name.size()), [](char c) { return c == ' '; });
  if (name == "letting") return line.find('=') != line.npos || line.find(" be") != line.npos;
  if (!line.starts_with('=')) return false;
  if (name != "n")
    return name == "numdiags" || name == "diags" || name == "blocks" || name == "init";
  const std::string_view value = line.substr(1, line.find_first_of("#$") - 1);
  return std::ranges::none_of(value, is_letter);  // "N = 8 queens" is a title
}

bool is_item(std::string_view word) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  return !word.empty() && (is_digit(word[0]) || parse_square(word));
}

bool has_prose(std::string_view word) {
  const auto is_prose = [](char c) { return (is_letter(c) && !is_cell(c)) || c == '?'; };
  return std::ranges::count_if(word, is_prose) >= 2 && !parse_square(word);
}

// A title is passed over, so a board with a slip in it, such as "1 3 O 2", must not look like one.
bool is_title(std::string_view line) {
  line = line.substr(0, line.find(" #"));
  int data = 0;
  int prose = 0;
  int others = 0;
  while (!line.empty()) {
    const std::string_view word = first_word(line);
    line.remove_prefix(std::max<std::size_t>(word.size(), 1));
    if (word.empty()) continue;
    const bool is_size = is_digit(word[0]) && word.find('x') != word.npos;  // "8x8"
    const bool mostly_cells = 2 * std::ranges::count_if(word, is_cell) > std::ssize(word);
    if (has_prose(word) || is_size) {
      ++prose;
    } else if (is_item(word) || (mostly_cells && word != "x" && word != "-")) {
      ++data;
    } else {
      ++others;
    }
  }
  return data == 0 || (prose > 0 && data <= prose + others + 1);
}

LineKind classify(std::string_view line) {
  if (std::ranges::all_of(line, [](char c) { return is_digit(c) || c == ' '; })) {
    return LineKind::items;
  }
  if (is_row(line)) return LineKind::row;
  if (starts_list(line)) return LineKind::brackets;
  if (is_parameter(line)) return LineKind::parameter;
  if (line.starts_with('{')) return LineKind::unknown;
  if (is_title(line)) return LineKind::title;
  return is_item(first_word(drop_while(line, is_gap))) ? LineKind::items : LineKind::unknown;
}

void require_short(const TextSource& source, std::string_view line) {
  if (line.size() <= max_line_length) return;
  source.refuse("the line is too long: a row, title or comment has at most " +
                std::to_string(max_line_length) + " characters");
}

}  // namespace

Line next_line(TextSource& source) {
  for (bool after_gap = false;; after_gap = true) {
    source.skip_spaces();
    if (source.peek() == '\0') return {LineKind::end, {}, after_gap};
    const std::string_view text = source.peek_line(max_line_length + 1);
    if (std::ranges::all_of(text, is_gap) || is_comment(text)) {
      require_short(source, text);
      source.skip_line();
      continue;
    }
    const LineKind kind = classify(text);
    if (kind == LineKind::row || kind == LineKind::title) require_short(source, text);
    return {kind, text, after_gap};
  }
}

char next_in_brackets(TextSource& source) {
  for (;; source.skip_line()) {
    source.skip_spaces();
    const char next = source.peek();
    if (next != '\n' && next != '#' && next != '$') return next;
  }
}

void finish_line(TextSource& source) {
  while (is_gap(source.peek())) source.skip(1);
  const std::string_view rest = source.peek_line(max_word_length);
  if (!rest.empty() && rest[0] != '#' && rest[0] != '$') {
    source.refuse("expected the end of the line, not " + excerpt(rest));
  }
  source.skip_line();
}

std::string_view take_word(TextSource& source) {
  const std::string_view ahead = source.peek_line(max_word_length);
  const std::size_t size = std::max<std::size_t>(first_word(ahead).size(), 1);
  const std::string_view word = ahead.substr(0, size);
  if (size == max_word_length) source.refuse(excerpt(word) + " starts a word that is too long");
  source.skip(word.size());
  return word;
}

}  // namespace nqueens
