// Scans a line that is not a row of a grid, from left to right. Each token becomes part of a size,
// a pair, a square, a FEN or a list, or else it is a word of a label. None is just dropped: a word
// that could name a square is reported as a mention, and a line of junk is refused.
#pragma once

#include "formats/read/lists.hpp"
#include "formats/read/phrases.hpp"

namespace nqueens::reading {

class LineScanner {
 public:
  LineScanner(Tokens& tokens, Labels& labels, Lists& lists)
      : tokens_(tokens), labels_(labels), lists_(lists) {}

  // Stops at the end of the line, which is a later one if a list went on.
  void scan() {
    for (std::size_t idle = 0; !is_at_end(); ++idle) {  // counts the tokens since the last data
      const std::uint64_t data_before = labels_.used_count + clause_.places.size();
      last_ = take_next(tokens_.ahead());
      if (labels_.used_count + clause_.places.size() > data_before) idle = 0;
      if (idle > max_line_length) tokens_.refuse_long_line();
    }
    if (!has_prose && !junk_.empty()) {
      tokens_.refuse(excerpt(junk_) + " in " + excerpt(tokens_.text()) +
                     " is not a square, a column or a row" + way_out);
    }
    labels_.end_clause(last_ == ',');
  }

  bool has_prose = false;  // it is a title, if it has no data
  bool has_size = false;

 private:
  // The '#' of "Solution #2" starts no comment. A list of places in brackets may go on over many
  // lines, and they all count as one, so that its label holds for them all.
  bool is_at_end() {
    for (Cursor token = tokens_.ahead(); token->ends_line(); token = tokens_.ahead()) {
      const bool is_ordinal =
          token->text.starts_with('#') &&
          number_in(token->is('#') ? token[1].text : token->text.substr(1)) >= 0;
      if (is_ordinal && last_ == 'w' && has_prose) {
        has_ordinal_ = true;
        tokens_.skip();
      } else if (lists_.is_open() && !clause_.places.empty() && !tokens_.is_at_end()) {
        tokens_.next_line();
      } else {
        return true;
      }
    }
    return false;
  }

  // Takes the next phrase, and returns the kind of token that it counts as. The take_ functions
  // that return bool take their phrase if it stands next, and say whether it did.
  char take_next(Cursor token) {
    const char kind = token->kind;
    if (!token->is_word()) return take_punctuation(token, kind);
    if (last_ == '\n' && match(token, "nnnn")) {  // the commonest line, so it is tried first
      lists_.read_numbers();
      return kind;
    }
    if (is_one_of(token[1].kind, "n(") && (token->is("be") || token->is("is"))) {
      return take_punctuation(token, '=');
    }
    if (take_pair(token) || take_square(token) || take_board_word(token)) return ')';
    if (!take_size(token) && !take_numbers(token)) take_word(token);
    return kind;
  }

  char take_punctuation(Cursor token, char kind) {
    // The first bracket of "array([1, 3, 0, 2], dtype=int)" is not the list's.
    const bool is_call = token->is('(') && token->is_glued && last_ == 'w' && token[1].kind == '(';
    if (kind == '(' && !is_call) {
      lists_.open(last_);
      return kind;
    }
    if (last_ == '\n' && is_one_of(token->text[0], ",;") &&
        Stretch(after_separators(token)).is_list()) {
      tokens_.refuse("an item is missing before a comma");
    }
    if (kind == '=') clause_.add_colon(!token->is(':'));
    if (kind == '=' && last_ == 'n') has_ordinal_ = true;
    if (token->is(']')) lists_.close();
    // The braces of {"row": 0, "col": 1} hold one pair, and not a list.
    if (token->is('}') && !clause_.places.empty() && clause_.places.back().form != Place::keyed) {
      labels_.close_list();
    }
    const bool is_indentation = last_ == '\n' && token->is('\t');
    tokens_.skip();
    return is_indentation ? last_ : kind;
  }

  // Whether the words around this number call it the size of the board.
  [[nodiscard]] bool is_size(Cursor number) const {
    const std::string& label = clause_.letters;
    if (number[1].is("queens") && number->value > 3) {  // "8 queens", but not "placed 8 queens"
      const bool is_title = last_ == '\n' && number[2].ends_line();
      if (is_title || label.ends_with("solving") || number[2].is("problem") ||
          number[2].is("puzzle")) {
        return true;
      }
    }
    if (label.empty() || number[1].is("to")) return false;
    if ((last_ == '=' && follows_n_) || label.ends_with("boardsize") ||
        label.ends_with("gridsize")) {
      return true;
    }
    // The other labels could also stand before a list, or before a number with a unit.
    if (clause_.has_value || Stretch(number).words != 1 || is_prose(number[1])) return false;
    constexpr std::string_view size_keys =
        " n size dim dimension dimensions order side width height shape rows columns cols nrows "
        "ncols numrows numcols boardwidth boardheight boarddimension queens nqueens numqueens "
        "numberofqueens ";
    return label.ends_with("ofsize") || is_listed(label, last_ == '=' ? size_keys : " n size ");
  }

  bool take_size(Cursor token) {
    if (!is_digit(token->text[0])) return false;
    const int number = whole_number(*token);
    const bool is_spaced = number >= 0 && token[1].is("x") && token[2].value == number;  // "8 x 8"
    const int size = number < 0 ? size_in(token->text) : is_spaced || is_size(token) ? number : -1;
    if (number >= 0 && clause_.letters == "numdiags") boards_.numdiags = number;
    if (size < 0) return false;
    labels_.add_size(size);
    tokens_.skip(is_spaced ? 3 : 1);
    follows_n_ = false;
    return has_size = has_prose = true;
  }

  // "Solution 1: 3", "12:30" and "1: 2413" look like entries, but are something else.
  [[nodiscard]] bool may_be_entry(Cursor token) const {
    if (token->kind != 'n' || is_one_of(last_, "wn=")) return false;
    const bool is_first = last_ == '\n' && match(token, "n=n\n") && !boards_.has_places();
    return !is_first || !(after_clock(token) || is_digit_board(token[2].text));
  }

  bool take_pair(Cursor token) {
    std::optional<FoundPair> pair = keyed_pair_at(token);
    const Place::Form form = pair ? Place::keyed : Place::other;
    if (pair && (token->is("x") || token->is("y"))) clause_.senses |= sense::axes;
    if (!pair) pair = may_be_entry(token) ? entry_at(token) : fact_at(token);
    if (!pair) return false;
    if (fact_.empty() && !pair->name.empty() && pair->name != "x") {
      clause_.add_word(pair->name);  // a lone X could mean blocked
    }
    if (fact_.empty()) fact_ = pair->name;
    if (fact_ != pair->name) {
      tokens_.refuse(excerpt(fact_) + " and " + excerpt(token->text) +
                     " could both be the queens: put one kind of fact on a line");
    }
    const bool has_value = pair->end[-1].kind == ')' && pair->end->is('=');  // "x[1,3] = 1"
    if (has_value && marks_in(pair->end[1]) != "1") {
      tokens_.refuse("expected only the squares whose value is 1, not " + excerpt(tokens_.text()));
    }
    labels_.add_place({pair->row, pair->column, tokens_.line(), Place::pair, form});
    tokens_.move_to(pair->end + (has_value ? 2 : 0));
    return true;
  }

  [[nodiscard]] int likely_size() const { return boards_.size().value_or(boards_.last_size()); }

  // "run1" is a square only on a huge board, or among several others.
  bool take_square(Cursor token) {
    const std::optional<NamedSquare> square = parse_square(token->text);
    if (!square) return false;
    const bool is_far = square->file > std::max(likely_size(), Board::max_size);
    for (int others = clause_.run; is_far && others < 4; ++others) {
      token = after_separators(token + 1);
      if (!parse_square(token->text)) return false;
    }
    labels_.add_place({square->rank, square->file, tokens_.line(), Place::named});
    tokens_.skip();
    return true;
  }

  // Whether this is the board in "Solution 1: 2413", and not the count in "Nodes: 2413".
  [[nodiscard]] bool is_labelled_digits(Cursor token) const {
    if (last_ != '=' || !match(token, "n,?\n") || token->text.size() < 4) return false;
    const std::string& key = clause_.key;
    const bool fits = is_digit_board(token->text) &&
                      (likely_size() == 0 || likely_size() == std::ssize(token->text));
    if (key.ends_with("solution")) return fits || has_ordinal_;
    return fits && (key == "queens" || (has_ordinal_ && (key.empty() || key.ends_with("board"))));
  }

  // A whole board in one word: a FEN, or digits after their label.
  bool take_board_word(Cursor token) {
    if (token->kind == 'w' ? !is_fen(token->text) : !is_labelled_digits(token)) return false;
    labels_.begin_board();
    labels_.numbers.finish();
    if (token->kind == 'n') labels_.numbers.add_digits(token->text, tokens_.line());
    if (token->kind == 'w') boards_.add(read_fen(token->text, tokens_.line()));
    const bool has_fields = match(token, "wwwwnn") && (token[1].is("w") || token[1].is("b"));
    tokens_.skip(has_fields ? 6 : 1);  // a FEN may end with "w - - 0 1"
    return true;
  }

  // The "2." of a numbered list, or a bullet. "- 1 3" could be a list with a gap in it.
  [[nodiscard]] bool is_bullet(Cursor token) const {
    if (token->kind != 'w' || !is_one_of(last_, "\nw") || token[1].kind == '\n') return false;
    if (whole_number(*token) >= 0) return !token[1].text.ends_with('.');
    return last_ == '\n' && is_made_of(token->text, token[1].kind == 'n' ? ">" : "-*>");
  }

  // Takes a list or a bare pair, or passes what only looks like one: a bullet, a time of day, or a
  // large number such as 1,234,567.
  bool take_numbers(Cursor token) {
    const Stretch stretch(token);
    const Cursor second = after_separators(token + 1);
    const bool is_pair = stretch.words == 2 && token->kind == 'n' && whole_number(*second) >= 0;
    const bool has_unit = is_prose(*stretch.end);
    const bool is_count = is_pair && has_unit && is_one_of(last_, "w=") && token[1].kind == ',' &&
                          !second->is_glued;  // "Run 1, 8 threads"
    if (is_bullet(token)) {
      tokens_.skip();
    } else if (after_clock(token) ||
               (stretch.words > 2 && stretch.is_one_number && (has_prose || has_unit))) {
      has_prose = clause_.has_value = true;
      tokens_.move_to(after_clock(token) ? after_clock(token) : stretch.end);
    } else if (stretch.is_list() || (is_pair && boards_.notation() == Notation::columns)) {
      lists_.read_numbers();
    } else if (stretch.marks.size() > 3 && has_any(stretch.marks, "QqXx")) {
      refuse_row();
    } else if (is_pair && (!is_count || clause_.has(sense::at | sense::queens | sense::blocked))) {
      labels_.add_place(
          {token->value, whole_number(*second), tokens_.line(), Place::pair, Place::unbracketed});
      tokens_.move_to(second + 1);
    } else {
      return false;
    }
    return true;
  }

  [[noreturn]] void refuse_row() const {
    if (!has_prose) tokens_.refuse(why_not_a_row(tokens_.text()));
    tokens_.refuse("a row of a grid needs a line of its own, unlike " + excerpt(tokens_.text()) +
                   way_out);
  }

  // The size of the smallest board on which a word that was not taken could name a square, or 0.
  [[nodiscard]] int mentioned_size(Cursor token) const {
    // Half a pair: "row 3 is blocked", or "3,unknown" in a puzzle.
    const Cursor half = token->is("row") || token->is("col") || token->is("column")
                            ? match(token, "w=?n")
                            : nullptr;
    if (half != nullptr && !match(half, "=(") && !Stretch(half - 1).is_list()) {
      return std::max(half[-1].value, 1);
    }
    if (boards_.is_puzzle() && last_ == '\n' && match(token, "n,")) {
      return std::max(token->value, 1);
    }
    // "run1" fits only huge boards, and in a solver's log it is a word even there.
    const int size = size_for_squares_in(token->text);
    return size <= 26 * 27 || boards_.is_puzzle() ? size : 0;
  }

  // Takes what is no part of any phrase: a word of a label or title, or else a stray value.
  void take_word(Cursor token) {
    if (looks_like_row(token->text)) refuse_row();
    if (const int size = mentioned_size(token); size > 0) {
      boards_.mention(tokens_.text(), size, tokens_.line());
    }
    const bool is_key = is_letter(token->text[0]) && is_one_of(token[1].kind, "=(");
    if (is_key || is_prose(*token) || std::ranges::all_of(token->text, is_letter)) {
      Cursor next = token;  // words up to a colon start a new clause
      while (last_ != 'w' && next->kind == 'w' && !next->is_comment && next - token < 12) ++next;
      if (next != token && match(next, "n?=")) labels_.end_clause();
      clause_.add_word(token->text);
      has_prose = has_prose || is_key || is_prose(*token);
      follows_n_ = token->is("n");
    } else if (!token->is('.') && !token->is('&')) {
      note_value(token);
    }
    tokens_.skip();
  }

  // A number beside a word is harmless, as in "Queen 2 at b4" or "2) b4". Any other value is junk,
  // which makes the label unclear.
  void note_value(Cursor token) {
    const std::string_view word = token->text;
    clause_.has_value = true;
    if (is_digit(word[0])) {
      labels_.numbers.mention(word, tokens_.line(), clause_.letters.ends_with("board"));
    }
    const bool is_counter =
        token[1].kind == '=' ||
        (token[1].kind == ')' && (has_prose || is_one_of(token[2].kind, "wn(")));
    if (token->kind == 'n' && (is_counter || (last_ == 'w' && has_prose) || is_prose(token[1]))) {
      return;
    }
    clause_.senses |= sense::unknown;
    if (junk_.empty() && has_any(word, "0123456789Qq")) junk_ = word;
    const bool is_solution = clause_.letters == clause_.key && clause_.key.ends_with("solution");
    if (is_solution && is_digit(word[0]) && word.size() > 2 && whole_number(*token) < 0) {
      tokens_.refuse(excerpt(word) + " is not a board" + way_out);  // "Solution: 1-3-0-2"
    }
  }

  Tokens& tokens_;
  Labels& labels_;
  Lists& lists_;
  Boards& boards_ = labels_.boards;
  Clause& clause_ = labels_.clause;
  char last_ = '\n';          // the kind of the token before
  bool follows_n_ = false;    // the last word was "n"
  bool has_ordinal_ = false;  // a number stood before a colon
  std::string fact_;          // the name in "queen(1,3)"
  std::string junk_;  // the first with a digit or a queen. It is refused unless the line has prose
};

}  // namespace nqueens::reading
