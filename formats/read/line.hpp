// Scans a line that is not a row of a grid, from left to right. Each token becomes part of a size,
// a pair, a square, a FEN or a list, or else it is a word of a label. None is just dropped: a word
// that could name a square is reported as a mention, and a line of junk is refused.
#pragma once

#include "formats/read/lists.hpp"

namespace nqueens::reading {

class LineScanner {
 public:
  LineScanner(Tokens& tokens, Labels& labels, Lists& lists)
      : tokens_(tokens), labels_(labels), lists_(lists) {}

  // Stops at the end of the line, which is a later one if a list went on.
  void scan() {
    for (std::size_t idle = 0; !is_at_end(); ++idle) {  // counts the tokens since the last data
      const std::uint64_t data_before = labels_.used_count + clause_.places.size();
      const Cursor token = tokens_.ahead();
      const bool is_verb = token->kind == 'w' && is_one_of(token[1].kind, "n(") &&
                           (token->is("be") || token->is("is"));
      const bool is_tab = token->is('\t');
      char kind = is_verb ? '=' : token->kind;
      if (kind != 'w' && kind != 'n') {
        take_punctuation(token, kind);
      } else if (last_ == '\n' && match(token, "nnnn")) {  // the commonest line, so it comes first
        lists_.read_numbers();
      } else if (take_pair(token) || take_board_word(token)) {
        kind = ')';
      } else if (!take_size(token) && !take_numbers(token)) {
        take_word(token);
      }
      if (last_ != '\n' || !is_tab) last_ = kind;
      if (labels_.used_count + clause_.places.size() > data_before) idle = 0;
      if (idle > max_line_length) tokens_.refuse_long_line();
    }
    if (!has_prose && !junk_.empty()) {
      tokens_.refuse(excerpt(junk_) + " in " + excerpt(tokens_.text()) +
                     " is not a square, a column or a row" + way_out);
    }
    labels_.end_clause(last_ == ',');
  }

  bool has_prose = false;
  bool has_size = false;

 private:
  // The words from some point up to prose, a square, a key or a bracket. A dozen are enough.
  struct Stretch {
    int words = 0;
    int numbers = 0;
    int largest = 0;
    int marks = 0;
    bool is_thousands = true;  // "1,234,567" or "1 234 567"
    Cursor end;

    explicit Stretch(Cursor token) : end(token) {
      for (; words < 12 && (numbers < 4 || is_thousands) && end->is_word() && end[1].kind != '=';
           end = after_separators(end + 1)) {
        if (end->kind == 'w' && (end->is_comment() || is_prose(*end) || parse_square(end->text)))
          break;
        is_thousands = is_thousands && end->kind == 'n' && words < 6 && end->text.size() <= 3 &&
                       (words == 0 || end->text.size() == 3);
        ++words;
        numbers += end->kind == 'n' || is_numeric(*end) ? 1 : 0;
        largest = std::max(largest, end->value);
        marks += end->text.size() == 1 && is_one_of(end->text[0], "QqXx._") ? 1 : 0;
      }
    }

    // Also with slips in it, as in "1 3 O 2" or "1 3 ? ?", so that those are refused.
    [[nodiscard]] bool is_list() const {
      return numbers > 3 || (numbers == 3 && words < 5) ||
             (numbers == 2 && words > 3 && largest <= words);
    }
  };

  // The '#' of "Solution #2" and the "//" of a web address start no comment. A label covers all the
  // lines of the list of places that it opens.
  bool is_at_end() {
    for (;;) {
      const Cursor token = tokens_.ahead();
      if (!token->ends_line() || (token->kind == 'w' && token->is_glued && is_one_of(last_, "(=")))
        return false;
      if (last_ == 'w' && has_prose && token->text.starts_with('#') &&
          number_in(token->is('#') ? token[1].text : token->text.substr(1)) >= 0) {
        has_ordinal_ = true;
        tokens_.skip();
      } else if (lists_.is_open() && !clause_.places.empty() && !tokens_.is_at_end()) {
        tokens_.next_line();
      } else {
        return true;
      }
    }
  }

  void take_punctuation(Cursor token, char kind) {
    // The first bracket of "array([1, 3, 0, 2], dtype=int)" is not the list's.
    const bool is_call = token->is('(') && token->is_glued && last_ == 'w' && token[1].kind == '(';
    if (kind == '(' && !is_call)
      return lists_.open(last_ == '\n' || (last_ == '=' && clause_.has(sense::role)));
    if (kind == '=') {
      clause_.add_colon(!token->is(':'));
      has_ordinal_ = has_ordinal_ || last_ == 'n';
    }
    if (last_ == '\n' && is_one_of(token->text[0], ",;") &&
        Stretch(after_separators(token)).is_list()) {
      tokens_.refuse("an item is missing before a comma");
    }
    if (token->is(']')) lists_.close();
    if (token->is('}') && !clause_.is_keyed) labels_.close_list();
    tokens_.skip();
  }

  // Each of these takes what it is named for if that stands next, and says whether it did.

  // "8x8", "8 x 8", "8-queens", "8 queens puzzle", or a number after "n =" or "Board size:".
  bool take_size(Cursor token) {
    if (!is_digit(token->text[0])) return false;
    const std::size_t sign =
        std::min(token->text.find_first_not_of("0123456789"), token->text.size());
    const int size = number_in(token->text.substr(0, sign));
    const Token rest{.text = token->text.substr(sign)};
    const bool is_spaced = token[1].is("x") && token[2].value == size;
    const std::string& label = clause_.letters;
    bool is_size = is_spaced || rest.is("-queens") ||
                   (has_any(rest.text.substr(0, 1), "xX*") &&
                    rest.text.substr(1).starts_with(token->text.substr(0, sign)) &&
                    is_made_of(rest.text.substr(1 + sign), "."));
    if (token[1].is("queens") && size > 3) {
      is_size = (last_ == '\n' && token[2].ends_line()) || label.ends_with("solving") ||
                token[2].is("problem") || token[2].is("puzzle");
    }
    if (whole_number(*token) >= 0 && !label.empty() && !token[1].is("to")) {
      const bool is_alone = Stretch(token).words == 1 && !is_prose(token[1]);
      is_size = is_size || (last_ == '=' && follows_n_) || label.ends_with("boardsize") ||
                label.ends_with("gridsize") ||
                (is_alone &&
                 (label.ends_with("ofsize") ||
                  (is_listed(label, last_ == '=' ? size_keys : " n size ") && !clause_.has_value)));
      if (is_alone && label == "numdiags") labels_.numdiags = size;
    }
    if (!is_size) return false;
    labels_.add_size(size);
    tokens_.skip(is_spaced ? 3 : 1);
    follows_n_ = false;
    return has_size = has_prose = true;
  }

  // "row 1, column 3" in either order, "x=3 y=1" or "Row 1: 3". Returns the end.
  Cursor take_keyed_pair(Cursor token) {
    const auto is_row = [](Cursor word) {
      return word->is("row") || (word[1].kind == '=' && (word->is("r") || word->is("y")));
    };
    const auto is_column = [](Cursor word) {
      return word->is("col") || word->is("column") ||
             (word[1].kind == '=' && (word->is("c") || word->is("x")));
    };
    const Cursor half = match(token, "w=?n");
    if (half == nullptr || !(is_row(token) || is_column(token))) return nullptr;
    const Cursor other = match(half, ",?=?");
    Cursor end = match(other, "w=?n");
    if (end != nullptr && !(is_row(token) ? is_column(other) : is_row(other))) end = nullptr;
    if (end == nullptr && token->text.size() > 1) end = match(half, "=n,?\n");
    if (end == nullptr) {  // "row 3 is blocked" must not be lost
      if (token->text.size() > 1 && !match(half, "=(") && !Stretch(half - 1).is_list())
        labels_.boards.mention(tokens_.text(), half[-1].value, tokens_.line());
      return nullptr;
    }
    const int second = match(half, "=n") ? half[1].value : end[-1].value;
    if (token->is("y") || other->is("y")) clause_.senses |= sense::axes;
    labels_.add_place({is_row(token) ? half[-1].value : second,
                       is_row(token) ? second : half[-1].value, tokens_.line()});
    clause_.is_keyed = true;
    return match(half, "=n") ? half + 2 : end;
  }

  // "queen(1,3)", "x[1,3] = 1", "q[1] = 3" or "Q1 = 3". Returns the end.
  Cursor take_fact(Cursor token) {
    if (!is_letter(token->text[0]) || !is_one_of(token[1].kind, "(=")) return nullptr;
    std::string_view name = token->text;
    Cursor end = nullptr;
    for (const std::string_view kinds : {"w(n,n)", "w(n)(n)", "w(n)=n"}) {
      if (end == nullptr && token[1].is_glued) end = match(token, kinds);
    }
    Place place{.line = tokens_.line()};
    if (end != nullptr) {
      place.row = token[2].value;
    } else if (is_digit(name.back()) && (end = match(token, "w=n")) != nullptr) {
      name = name.substr(0, name.find_last_not_of("0123456789") + 1);
      place.row = number_in(token->text.substr(name.size()));
      Clause stem;
      stem.add_word(name);
      if (!is_listed(stem.letters, " q x v r queen queens row col pos ")) return nullptr;
    }
    if (end == nullptr || (end[-1].kind == 'n' && after_separators(end)->kind == 'n'))
      return nullptr;
    place.column = end[end[-1].kind == 'n' ? -1 : -2].value;
    if (end[-1].kind == ')' && end->is('=')) {
      if (marks_in(end[1]) != "1")
        tokens_.refuse("expected only the squares whose value is 1, not " +
                       excerpt(tokens_.text()));
      end += 2;
    }
    if (fact_.empty() && name != "x") clause_.add_word(name);  // a lone X could mean blocked
    if (fact_.empty()) fact_ = name;
    if (fact_ != name)
      tokens_.refuse(excerpt(fact_) + " and " + excerpt(name) +
                     " could both be the queens: put one kind of fact on a line");
    labels_.add_place(place);
    return end;
  }

  // "0: 1", alone or in a dictionary. "Solution 1: 3", "12:30" and "1: 2413" are something else.
  Cursor take_entry(Cursor token) {
    const Cursor end = match(token, "n=n");
    if (end == nullptr || is_one_of(last_, "wn=")) return nullptr;
    const Cursor next = after_separators(end);
    const bool is_other =
        (token[2].is_glued && token[2].text.size() == 2) || is_digit_board(token[2].text);
    if (!next->ends_line() && !next->is('}') && !match(next, "n=")) return nullptr;
    if (is_other && last_ == '\n' && end->ends_line() && !labels_.boards.has_places())
      return nullptr;
    labels_.add_place({token->value, token[2].value, tokens_.line()});
    return end;
  }

  bool take_pair(Cursor token) {
    Cursor end = token->kind == 'n' ? take_entry(token) : take_keyed_pair(token);
    if (end == nullptr) end = take_fact(token);
    if (end != nullptr) tokens_.move_to(end);
    return end != nullptr;
  }

  // A square, a FEN, or the end of "Solution 1: 2413".
  bool take_board_word(Cursor token) {
    const int size = labels_.boards.size().value_or(labels_.boards.last_size());
    const Line line = tokens_.line();
    if (const std::optional<NamedSquare> square = parse_square(token->text)) {
      // "run1" is a square only on a huge board, or among several others.
      Cursor word = token;
      for (int more = clause_.run; more < 4 && square->file > std::max(size, Board::max_size);
           ++more) {
        word = after_separators(word + 1);
        if (!parse_square(word->text)) return false;
      }
      labels_.add_place({square->rank, square->file, line, Place::named});
    } else if (token->kind == 'w' && is_fen(token->text)) {
      labels_.begin_board();
      labels_.finish_blocks();
      labels_.boards.add(read_fen(token->text, line));
      if (match(token, "wwwwnn") && (token[1].is("w") || token[1].is("b")))
        tokens_.skip(5);  // w - - 0 1
    } else {
      if (last_ != '=' || !match(token, "n,?\n") || token->text.size() < 4) return false;
      const std::string& key = clause_.key;
      const bool fits =
          is_digit_board(token->text) && (size == 0 || size == std::ssize(token->text));
      const bool is_counted = has_ordinal_ && (key.empty() || key.ends_with("board"));
      if (key.ends_with("solution") ? !fits && !has_ordinal_
                                    : !fits || !(is_counted || key == "queens"))
        return false;
      labels_.begin_board();
      labels_.numbers.add_digits(token->text, line);
    }
    tokens_.skip();
    return true;
  }

  // A list or a bare pair. A clock and a large number are neither, and nor is what numbers a line.
  bool take_numbers(Cursor token) {
    const Stretch stretch(token);
    const Cursor second = after_separators(token + 1);
    const Cursor clock = token[1].is(':') && token[2].is_glued && token[2].text.size() == 2
                             ? match(token, "n=n=?n?")
                             : nullptr;
    const bool is_ordinal = token->kind == 'w' && whole_number(*token) >= 0 &&
                            token[1].kind != '\n' && !token[1].text.ends_with('.') &&
                            is_one_of(last_, "\nw");
    const bool is_bullet =
        last_ == '\n' && is_made_of(token->text, token[1].kind == 'n' ? ">" : "-*>");
    const bool is_pair = stretch.words == 2 && token->kind == 'n' && whole_number(*second) >= 0;
    if (is_ordinal || is_bullet) {
      tokens_.skip();
    } else if (clock != nullptr || (stretch.words > 2 && stretch.is_thousands &&
                                    (has_prose || is_prose(*stretch.end)))) {
      has_prose = clause_.has_value = true;
      tokens_.move_to(clock == nullptr                          ? stretch.end
                      : match(clock, ",n") && clock[1].is_glued ? clock + 2
                                                                : clock);
    } else if (stretch.is_list() || (is_pair && labels_.boards.notation() == Notation::columns)) {
      lists_.read_numbers();
    } else if (stretch.marks > 3 && has_prose) {
      tokens_.refuse("a row of a grid needs a line of its own, unlike " + excerpt(tokens_.text()) +
                     way_out);
    } else {
      // "Run 1, 8 threads" has no pair.
      const bool has_unit = is_prose(*stretch.end) && is_one_of(last_, "w=") &&
                            token[1].kind == ',' && !second->is_glued &&
                            !clause_.has(sense::at | sense::queens | sense::blocked);
      if (!is_pair || has_unit) return false;
      labels_.add_place({token->value, whole_number(*second), tokens_.line(), Place::pair, true});
      clause_.is_spaced = true;
      tokens_.move_to(second + 1);
    }
    return true;
  }

  void take_word(Cursor token) {
    const std::string_view word = token->text;
    if (looks_like_row(word)) {
      tokens_.refuse(has_prose ? "a row of a grid needs a line of its own, unlike " +
                                     excerpt(word) + way_out
                               : why_not_a_row(tokens_.text()));
    }
    // "run1" fits only huge boards, and in a solver's log it is a word even there.
    const int size = size_for_squares_in(word);
    if (size > 0 && (size <= 26 * 27 || labels_.boards.is_puzzle()))
      labels_.boards.mention(word, size, tokens_.line());
    const bool is_key = is_letter(word[0]) && is_one_of(token[1].kind, "=(");
    if (is_key || is_prose(*token) || std::ranges::all_of(word, is_letter)) {
      Cursor next = token;  // words up to a colon start a new clause
      while (last_ != 'w' && next->kind == 'w' && !next->is_comment() && next - token < 12) ++next;
      if (next != token && match(next, "n?=")) labels_.end_clause();
      clause_.add_word(word);
      has_prose = has_prose || is_key || is_prose(*token);
      follows_n_ = token->is("n");
    } else if (word != "." && word != "&") {
      // A number beside a word is no junk: "Queen 2 at b4", "2 queens: b4 d5".
      const bool is_harmless =
          token->kind == 'n' &&
          ((last_ == 'w' && has_prose) || token[1].kind == '=' ||
           (token[1].kind == ')' && (has_prose || token[2].is_word() || token[2].kind == '(')) ||
           is_prose(token[1]));
      clause_.has_value = true;
      clause_.has_junk = clause_.has_junk || !is_harmless;
      if (clause_.letters == clause_.key && clause_.key.ends_with("solution") &&
          is_digit(word[0]) && has_any(word, ".-_") && whole_number(*token) < 0) {
        tokens_.refuse(excerpt(word) + " is not a board" + way_out);
      }
      if (!is_harmless && junk_.empty() && has_any(word, "0123456789Qq")) junk_ = word;
    }
    tokens_.skip();
  }

  Tokens& tokens_;
  Labels& labels_;
  Lists& lists_;
  Clause& clause_ = labels_.clause;
  char last_ = '\n';          // the kind of the token before
  bool follows_n_ = false;    // the last word was "n"
  bool has_ordinal_ = false;  // a number stood before a colon
  std::string fact_;          // the name in "queen(1,3)"
  std::string junk_;          // with a digit or a queen, which only prose on the line can excuse
};

}  // namespace nqueens::reading
