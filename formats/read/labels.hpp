// Hands each clause's data to its stage, with the meaning that its label gives it. A clause with no
// data is a heading, which labels the lines below it.
#pragma once

#include "formats/read/clause.hpp"
#include "formats/read/grid.hpp"

namespace nqueens::reading {

class Labels {
 public:
  Labels(const Tokens& tokens, const ReadOptions& options, const BoardVisitor& visit)
      : boards(options, visit), tokens_(tokens) {}

  Boards boards;
  Numbers numbers{boards};
  Grid grid{numbers, boards};
  Clause clause;

  std::uint64_t used_count = 0;  // grows with each row, list and group of places that is used

  // Passes on what the stages hold back, since something of another kind follows.
  void finish_blocks() {
    grid.finish();
    numbers.finish();
  }

  void add_size(int size) {
    finish_blocks();
    boards.state_size(size, tokens_.line());
    clause.key.clear();
    clause.key_senses = 0;
    clause.letters.clear();
  }

  // CSPLib's files may list more diagonals than apply.
  void state_numdiags(int count) {
    if (boards.has_places()) tokens_.refuse("numdiags must stand above diags");
    numdiags_ = count;
    boards.may_be_plain = count == 0;
  }

  void add_place(Place place) {
    if (is_list_closed_) pass_on_places();
    if (clause.places.size() == max_places) {
      tokens_.refuse("too many squares: the limit is " + to_string(max_places));
    }
    if (place.kind == Place::pair && clause.is_assignment) {  // CSPLib's lists
      if (clause.key == "init") place.kind = Place::from_0;
      if (clause.key == "blocks") place.kind = Place::from_1;
      if (clause.key == "diags") place.kind = Place::diagonal;
      if (clause.key == "diags") clause.senses = sense::blocked;
    }
    // "b4 d5 blocked e8" does not say where the blocked squares begin.
    const unsigned role = clause.senses & sense::role;
    if (std::exchange(role_, role) != role && !clause.places.empty()) clause.has_junk = true;
    clause.places.reserve(16);
    clause.places.push_back(place);
    clause.has_list = ++clause.run > 2 || clause.has_list;
  }

  // The places so far are a list of their own. Words after it may still give their role.
  void close_list() { is_list_closed_ = !clause.places.empty(); }

  void add_row(Row row) {
    const unsigned senses = begin_data();
    grid.add(std::move(row),
             boards.is_puzzle() ? (senses & sense::blocked) != 0 : is_clearly_blocked(senses));
  }

  // A list of columns, a FEN or a lone number follows.
  void begin_board() {
    const unsigned senses = begin_data();
    if (clause.has(sense::blocked) || is_clearly_blocked(senses)) {
      tokens_.refuse(
          "blocked squares must be written as squares such as e8, pairs such as (0, 4), or X in a "
          "grid");
    }
    grid.finish();
  }

  // "## Blocked" may be meant as a heading, or as a way to switch one off.
  void add_comment(Cursor token) {
    Clause comment;
    for (; token->kind != '\n' && !comment.has(sense::unknown); ++token) {
      comment.add_word(has_any(token->text, "0123456789") ? "?" : token->text);
    }
    if (!comment.has(sense::unknown) && comment.has(sense::blocked | sense::column_first)) {
      doubt_heading();
    }
  }

  // After a blank line, more squares could be blocked too, or queens again.
  void add_blank_line() {
    if (is_heading_used_ && (heading_ & sense::blocked) != 0) heading_ |= sense::unknown;
  }

  void end_clause(bool has_last_comma = false) {
    if (!clause.places.empty()) {
      pass_on_places();
      follows_blocked_line_ = clause.has(sense::blocked) && !has_last_comma;
    }
    if (!clause.has_data && (clause.senses != 0 || !clause.letters.empty())) {
      read_heading();
    }
    // This follows each row, whose clause is empty and needs no full reset.
    if (!clause.letters.empty() || clause.senses != 0 || clause.run > 0) clause = {};
    clause.has_data = clause.has_value = clause.has_junk = false;
  }

  void end_input() const {
    if (!boards.is_puzzle() || !boards.has_places()) return;
    if (unused_blocked_line_ != 0 && boards.last_size() == 0) {
      refuse(
          unused_blocked_line_,
          std::string("this speaks of blocked squares, but none follow: put them after blocked:") +
              way_out);
    }
    if (doubtful_role_line_ != 0 && !has_called_queens_) {
      refuse(doubtful_role_line_,
             "these could be queens, or more blocked squares: put queens: or blocked: before them");
    }
    if (has_pairs_ && doubtful_order_line_ != 0 && boards.notation() < Notation::pairs) {
      refuse(doubtful_order_line_,
             "this could mean that pairs give the column first, or count rows from the bottom: "
             "write row,col or col,row above them, or give --notation pairs");
    }
  }

 private:
  void doubt_heading() { heading_ |= boards.is_puzzle() ? sense::unknown : 0U; }

  // Returns the senses that apply to a board that is not made of places.
  unsigned begin_data() {
    if (!clause.places.empty()) pass_on_places();
    if (!clause.key.empty()) board_key_ = clause.key;
    clause.has_data = true;
    ++used_count;
    return clause.has(sense::role) ? clause.senses : is_heading_used_ ? 0 : heading_;
  }

  void note_order() {
    const bool is_plain = is_clear(clause.senses) && clause.has(sense::row) &&
                          clause.has(sense::column) && !clause.has(sense::axes);
    if (is_plain || clause.has(sense::column_first | sense::axes)) {
      is_column_first_ = is_plain && clause.has(sense::column_first);
    }
    // A plain header is in doubt only until pairs follow it, since it may stand below its pairs.
    if (clause.has(sense::column_first | sense::axes)) doubtful_order_line_ = tokens_.line();
  }

  // Otherwise they are only mentioned, as in "Core i7" or "Queens placed: 2,056".
  [[nodiscard]] bool are_data() const {
    const bool is_known = !clause.has(sense::unknown | sense::denial) && !clause.has_junk;
    if (clause.has_data || clause.has_list || (is_known && clause.letters.empty())) return true;
    if (boards.is_puzzle() && (clause.has(sense::blocked) || clause.has_role_key())) return true;
    const Place& head = clause.places[0];
    const bool fits = head.largest() <= std::max(8, boards.size().value_or(0));
    if (clause.is_spaced) return is_known && fits && clause.has(sense::role & ~sense::solution);
    if (head.kind != Place::named) {
      return is_known || clause.has(sense::queens | sense::blocked) || clause.places.size() > 2;
    }
    return is_known && (fits || !clause.key.empty() || clause.has(sense::at | sense::blocked));
  }

  // Refuses blocked squares where they have no use, and places whose role is in doubt.
  [[nodiscard]] Setting setting_for(unsigned senses, Line line) const {
    Setting setting{
        .is_new_board = starts_board_ || (clause.has(sense::solution) && !clause.has_data),
        .are_called = (senses & sense::role & ~sense::solution) != 0};
    if (is_clearly_blocked(senses) && !boards.is_puzzle()) {
      refuse(line, std::string("blocked squares belong to a puzzle, not to a solution") + way_out);
    }
    if (is_clear(senses)) return setting;
    setting.doubt = excerpt(tokens_.text()) +
                    " could give queens or blocked squares: put queens: or blocked: before them, "
                    "and no other words" +
                    way_out;
    if (boards.is_puzzle() || clause.has(sense::blocked)) refuse(line, setting.doubt);
    return setting;
  }

  void pass_on_places() {
    if (are_data()) use_places();
    for (const Place& place : clause.places) {
      boards.mention(tokens_.text(), place.largest(), place.line);
    }
    clause.has_value = true;
    clause.places.clear();
    starts_board_ = std::exchange(is_list_closed_, false);
  }

  void use_places() {
    std::vector<Place>& places = clause.places;
    finish_blocks();
    note_order();
    const bool has_label = clause.has(sense::role);
    const unsigned senses =
        clause.senses | (clause.has_junk ? sense::unknown : 0U) | (has_label ? 0 : heading_);
    Setting setting = setting_for(senses, places[0].line);
    for (Place& place : places) {
      place.is_blocked = is_clearly_blocked(senses);
      if (place.kind != Place::pair) continue;
      has_pairs_ = true;
      if (is_column_first_ && !clause.is_keyed) std::swap(place.row, place.column);
    }
    if (places[0].kind == Place::diagonal && numdiags_) {
      if (*numdiags_ > std::ssize(places)) {
        tokens_.refuse("numdiags must be from 0 to " + to_string(places.size()));
      }
      places.resize(*numdiags_);
    }
    if (!places.empty()) boards.add_places(places, std::move(setting));
    places.clear();

    if (has_label) heading_ = is_clear(senses) ? senses & sense::role : 0;
    if (!has_label && follows_blocked_line_) doubtful_role_line_ = tokens_.line();
    if (is_column_first_) doubtful_order_line_ = 0;
    if (is_clearly_blocked(senses)) unused_blocked_line_ = 0;
    if ((senses & sense::queens) != 0) has_called_queens_ = true;
    if (clause.has_list && !clause.key.empty()) board_key_ = clause.key;
    is_heading_used_ = clause.has_data = true;
    ++used_count;
  }

  void read_heading() {
    note_order();
    const std::string& key = clause.key;
    const std::string_view words_after = std::string_view(clause.letters).substr(key.size());
    // "Solution 2: 29" must not vanish from among the boards, though "Solutions: 29" may.
    if (clause.has_value && words_after.empty() && !key.empty() && key == board_key_ &&
        !key.ends_with("solutions")) {
      tokens_.refuse(excerpt(tokens_.text()) + " is labelled as the boards are, but holds none" +
                     way_out);
    }
    const bool is_legend = key.size() == 1 && !words_after.empty();  // "Q = queen"
    if (is_legend && !clause.has(sense::blocked)) return;
    const bool says_none = is_listed(std::string(words_after), " none null false no ");
    const bool is_bare = !clause.has_value && (words_after.empty() || says_none);
    if (boards.is_puzzle() && clause.has_role_key()) {
      if (!is_bare) {
        tokens_.refuse("expected squares such as e8 or pairs such as (0, 4) in " +
                       excerpt(tokens_.text()) + way_out);
      }
      boards.may_be_plain = true;
      if (says_none) return;
    }
    if (clause.has(sense::blocked) || (clause.has(sense::role) && is_clear(clause.senses))) {
      heading_ =
          is_clear(clause.senses) ? clause.senses & sense::role : sense::blocked | sense::unknown;
      if (!is_clear(clause.senses)) unused_blocked_line_ = tokens_.line();
      is_heading_used_ = follows_blocked_line_ = false;
    } else if (!is_clear(clause.senses)) {
      // A title at the top is harmless. A label, or a title between squares, may change their role.
      if (clause.has(sense::denial) || (!key.empty() && is_bare) || is_heading_used_) {
        doubt_heading();
      }
      if ((heading_ & sense::blocked) != 0) heading_ |= sense::unknown;
    }
  }

  const Tokens& tokens_;
  unsigned role_ = 0;  // at the last place
  bool is_list_closed_ = false;
  bool starts_board_ = false;  // the list before was closed
  std::optional<int> numdiags_;
  unsigned heading_ = 0;  // its senses. With sense::unknown, squares below it are in doubt
  bool is_heading_used_ = false;
  std::string board_key_;         // the label of the last board
  Line unused_blocked_line_ = 0;  // a title that speaks of blocked squares, with none after it

  // Squares below "blocked: e8" are surely blocked too only if the queens have their own label.
  bool follows_blocked_line_ = false;
  bool has_called_queens_ = false;
  Line doubtful_role_line_ = 0;

  bool is_column_first_ = false;
  bool has_pairs_ = false;
  Line doubtful_order_line_ = 0;
};

}  // namespace nqueens::reading
