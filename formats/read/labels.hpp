// Hands each clause's data to the stage that reads it, with the role that its label gives it.
//
// A clause with no data is a heading, such as "blocked:", and squares below it take its role unless
// they have a label of their own. In a puzzle, a title that we do not understand may be meant as a
// heading too. Then the role of the squares below it is unclear, and they are refused.
#pragma once

#include <map>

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
  Clause clause;  // the one that is being read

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
    clause.key_role = Role::none;
    clause.letters.clear();
  }

  void add_place(Place place) {
    if (is_list_closed_) pass_on_places();
    require_room(clause.places.size() + 1, place.line);
    if (place.kind == Place::pair && clause.is_assignment) {  // CSPLib's lists
      if (clause.key == "init") place.kind = Place::from_0;
      if (clause.key == "blocks") place.kind = Place::from_1;
      if (clause.key == "diags") place.kind = Place::diagonal;
      if (clause.key == "diags") clause.senses = sense::blocked;
    }
    // "b4 d5 blocked e8" does not say where the blocked squares begin.
    const Role role_before = std::exchange(role_at_last_place_, clause.role());
    if (role_before != clause.role() && !clause.places.empty()) clause.senses |= sense::unknown;
    clause.places.reserve(16);
    clause.places.push_back(place);
    clause.has_run = ++clause.run > 2 || clause.has_run;
  }

  // The places so far are a list of their own. Words after it may still give their role.
  void close_list() { is_list_closed_ = !clause.places.empty(); }

  void add_row(Row row) {
    const bool is_doubted = boards.is_puzzle() && blocked_title_line_ != 0;
    const bool says_blocked = begin_data();
    grid.add(std::move(row), says_blocked || is_doubted);
  }

  // A list of columns, a FEN or a lone number follows.
  void begin_board() {
    if (begin_data()) {
      tokens_.refuse(
          "blocked squares must be written as squares such as e8, pairs such as (0, 4), or X in a "
          "grid");
    }
    grid.finish();
  }

  // "## Blocked" or "# col,row" may be meant as a heading, or as a way to switch one off.
  void add_comment(Cursor token) {
    Clause comment;
    for (; token->kind != '\n' && !comment.has(sense::unknown); ++token) {
      comment.add_word(has_any(token->text, "0123456789") ? "?" : token->text);
    }
    if (comment.has(sense::unknown) || !boards.is_puzzle()) return;
    if (comment.has(sense::blocked)) heading_ = Role::unclear;
    if (comment.has(sense::column_first)) doubtful_order_line_ = tokens_.line();
  }

  // After a blank line, more squares could be blocked too, or queens again.
  void add_blank_line() {
    if (is_heading_used_ && heading_ == Role::blocked) heading_ = Role::unclear;
  }

  void end_clause(bool has_last_comma = false) {
    if (!clause.places.empty()) {
      pass_on_places();
      follows_blocked_line_ = clause.has(sense::blocked) && !has_last_comma;
    }
    if (!clause.has_data && (clause.senses != 0 || !clause.letters.empty())) read_heading();
    // This runs after each row of a grid, so the slow reset is kept for clauses that need it.
    if (!clause.letters.empty() || clause.senses != 0 || clause.run > 0) clause = {};
    clause.has_data = clause.has_value = false;
  }

  // Refuses a puzzle if some words may have changed what its squares mean.
  void end_input() const {
    if (!boards.is_puzzle() || !boards.has_places()) return;
    if (blocked_title_line_ != 0 && boards.last_size() == 0) {
      refuse(blocked_title_line_,
             "this speaks of blocked squares, but none follow: put them after blocked:", way_out);
    }
    if (doubtful_role_line_ != 0 && !has_labelled_queens_) refuse_unclear_role(doubtful_role_line_);
    if (has_pairs_ && doubtful_order_line_ != 0 && boards.notation() < Notation::pairs) {
      refuse(doubtful_order_line_,
             "this could mean that pairs give the column first, or count rows from the bottom: "
             "write row,col or col,row above them, or give --notation pairs");
    }
  }

 private:
  // For any data but places. Returns whether its label or its heading speaks of blocked squares.
  bool begin_data() {
    if (!clause.places.empty()) pass_on_places();
    note_key(true);
    clause.has_data = true;
    ++used_count;
    if (clause.has(sense::queens | sense::solution | sense::blocked)) {
      return clause.has(sense::blocked);
    }
    return heading_ == Role::blocked && !is_heading_used_;
  }

  // "Solution 2: 29" must not vanish from among boards that are labelled "Solution 1:" and so on.
  void note_key(bool has_board) {
    if (clause.key.empty()) return;
    if (keys_.size() > 1000) keys_.clear();  // more would only cost memory
    const Line first = keys_.try_emplace(clause.key, has_board ? 0 : tokens_.line()).first->second;
    if (has_board == (first == 0)) return;
    refuse(has_board ? first : tokens_.line(), "this is labelled as the boards are, but holds none",
           way_out);
  }

  // A header such as "col,row" holds for the pairs below it.
  void note_order() {
    const bool is_header = clause.role() != Role::unclear && clause.has(sense::row) &&
                           clause.has(sense::column) && !clause.has(sense::axes);
    if (is_header || clause.has(sense::column_first | sense::axes)) {
      is_column_first_ = is_header && clause.has(sense::column_first);
    }
    // Even a header is in doubt until pairs follow it, since it may be meant for those above.
    if (clause.has(sense::column_first | sense::axes)) doubtful_order_line_ = tokens_.line();
  }

  // Whether the clause's places are meant as squares, unlike "Core i7" or "Queens placed: 2,056".
  [[nodiscard]] bool are_places_meant() const {
    const bool is_clear = clause.role() != Role::unclear;
    if (clause.has_data || clause.has_run || (is_clear && clause.letters.empty())) return true;
    if (boards.is_puzzle() &&
        (clause.has(sense::blocked) || is_queens_or_blocked(clause.key_role))) {
      return true;
    }
    const Place& head = clause.places[0];
    const bool fits = head.largest() <= std::max(8, boards.size().value_or(0));
    if (head.form == Place::unbracketed) return fits && is_queens_or_blocked(clause.role());
    if (head.kind != Place::named) {
      return is_clear || clause.has(sense::queens | sense::blocked) || clause.places.size() > 2;
    }
    return is_clear && (fits || !clause.key.empty() || clause.has(sense::at | sense::blocked));
  }

  void pass_on_places() {
    if (are_places_meant()) {
      use_places();
    } else {
      for (const Place& place : clause.places)
        boards.mention(tokens_.text(), place.largest(), place.line);
    }
    clause.has_value = true;
    clause.places.clear();
    starts_board_ = std::exchange(is_list_closed_, false);
  }

  void use_places() {
    finish_blocks();
    note_order();
    Role role = clause.role();
    if (role != Role::none) {
      heading_ = role == Role::unclear ? Role::none : role;
    } else {  // "blocked:" does not reach past another label, even one that says nothing
      role = heading_ == Role::blocked && !clause.key.empty() ? Role::unclear : heading_;
      unlabelled_line_ = tokens_.line();
      if (follows_blocked_line_) doubtful_role_line_ = unlabelled_line_;
    }
    const Line line = clause.places[0].line;
    if (role == Role::blocked && !boards.is_puzzle()) {
      refuse(line, "blocked squares belong to a puzzle, not to a solution", way_out);
    }
    if (role == Role::unclear && (boards.is_puzzle() || clause.has(sense::blocked))) {
      refuse_unclear_role(line);
    }
    for (Place& place : clause.places) {
      place.is_blocked = role == Role::blocked;
      if (place.kind != Place::pair) continue;
      has_pairs_ = true;
      if (is_column_first_ && place.form != Place::keyed) std::swap(place.row, place.column);
    }
    const bool is_new_solution = clause.has(sense::solution) && !clause.has_data;
    boards.add_places(clause.places, role, starts_board_ || is_new_solution);

    if (is_column_first_) doubtful_order_line_ = 0;
    if (role == Role::blocked) blocked_title_line_ = 0;
    if (role == Role::queens) has_labelled_queens_ = true;
    if (clause.has_run) note_key(true);
    is_heading_used_ = clause.has_data = true;
    ++used_count;
  }

  void read_heading() {
    note_order();
    const std::string& key = clause.key;
    const std::string words_after = clause.letters.substr(key.size());
    if (clause.has_value && words_after.empty() && !key.ends_with("solutions")) note_key(false);
    const bool is_legend = key.size() == 1 && !words_after.empty();  // "Q = queen"
    if (is_legend && !clause.has(sense::blocked)) return;
    const bool says_none = is_listed(words_after, " none null false no ");
    const bool is_bare = !clause.has_value && (words_after.empty() || says_none);
    if (boards.is_puzzle() && is_queens_or_blocked(clause.key_role)) {
      if (!is_bare) {
        tokens_.refuse("expected squares such as e8 or pairs such as (0, 4) in " +
                       excerpt(tokens_.text()) + way_out);
      }
      boards.may_be_plain = true;
      if (says_none) return;
    }
    const Role role = clause.role();
    if (role == Role::unclear && boards.is_puzzle() && unlabelled_line_ == tokens_.line()) {
      refuse_unclear_role(unlabelled_line_);  // as in {"row": 0, "col": 4, "type": "wall"}
    }
    if (role == Role::none && (key.empty() || heading_ != Role::blocked)) return;
    if (role == Role::unclear && clause.has(sense::blocked)) blocked_title_line_ = tokens_.line();
    // A title at the top is harmless. One below the size or some squares may be a heading.
    const bool may_be_heading = clause.has(sense::denial) || (!key.empty() && is_bare) ||
                                is_heading_used_ || boards.has_size_above(tokens_.line());
    if (role != Role::none && role != Role::unclear) {
      heading_ = role;
      is_heading_used_ = follows_blocked_line_ = false;
    } else if (clause.has(sense::blocked) || heading_ == Role::blocked ||
               (may_be_heading && boards.is_puzzle())) {
      heading_ = Role::unclear;
    }
  }

  const Tokens& tokens_;
  Role role_at_last_place_ = Role::none;
  bool is_list_closed_ = false;
  bool starts_board_ = false;  // the list before these places was closed

  Role heading_ = Role::none;
  bool is_heading_used_ = false;  // places have come since the heading
  Line unlabelled_line_ = 0;      // of the last places that had no label of their own
  Line blocked_title_line_ = 0;   // a title that speaks of blocked squares, if none came after it

  // Squares below "blocked: e8" are surely blocked too only if the queens have their own label.
  bool follows_blocked_line_ = false;
  bool has_labelled_queens_ = false;
  Line doubtful_role_line_ = 0;

  std::map<std::string, Line> keys_;  // 0 if it labels boards, or else its first line

  bool is_column_first_ = false;
  bool has_pairs_ = false;
  Line doubtful_order_line_ = 0;
};

}  // namespace nqueens::reading
