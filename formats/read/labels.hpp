// What the words around the data say about it. A line is cut into clauses, each with its own label:
//
//   n = 8, queens: b4 d5, blocked: e8
//   ------ -------------- -----------
//
// A clause with no data is a heading for the lines below it.
#pragma once

#include "formats/read/grid.hpp"

namespace nqueens::reading {

// The senses of words, as bits.
namespace sense {
enum : unsigned {
  queens = 1U << 0,
  given = 1U << 1,     // "fixed": queens, unless they are also called blocked
  solution = 1U << 2,  // queens that make a board of their own
  blocked = 1U << 3,
  denial = 1U << 4,
  at = 1U << 5,
  row = 1U << 6,
  column = 1U << 7,
  column_first = 1U << 8,  // a word for columns, with none for rows before it
  axes = 1U << 9,          // "x,y" or "file,rank", which may count from the top or the bottom
  unknown = 1U << 10,
  role = queens | given | solution | blocked,
};
}  // namespace sense

// A puzzle's squares are used only if every word beside them is here. So a word that is missing
// from this table causes a refusal, and not a misreading.
inline constexpr std::pair<unsigned, std::string_view> vocabulary[] = {
    {sense::queens, " queen queens q qs "},
    {sense::given, " fixed given givens placed preplaced place put init initial start starting "},
    {sense::solution, " solution solutions sol answer ans output result "},
    {sense::blocked,
     " blocked block blocks forbidden excluded exclude banned prohibited disallowed unavailable "
     "obstacle obstacles hole holes wall walls diags "},
    {sense::denial, " no not never cannot without except avoid empty free removed attacked "},
    {sense::at, " at on "},
    {sense::row, " row rows r "},
    {sense::column, " column columns col cols c "},
    {sense::axes, " y rank ranks "},
    {0,
     " a an the my and as are is in of for with then pre square squares cell cells position "
     "positions pos placement placements coordinates pair pairs index format order board grid "
     "puzzle problem input n size width height side dim dimension number num file "},
};

// A number after one of these labels is the board's size.
inline constexpr std::string_view size_keys =
    " n size dim dimension dimensions order side width height shape rows columns cols nrows ncols "
    "numrows numcols boardwidth boardheight boarddimension queens nqueens numqueens "
    "numberofqueens ";

inline bool is_listed(const std::string& word, std::string_view list) {
  return list.find(' ' + word + ' ') != list.npos;
}

// "Blocked queens" could be either.
inline bool is_clear(unsigned senses) {
  const bool has_both =
      (senses & sense::blocked) != 0 && (senses & (sense::queens | sense::solution)) != 0;
  return (senses & (sense::unknown | sense::denial)) == 0 && !has_both;
}

struct Clause {
  unsigned senses = 0;
  std::string letters = {};  // of its words, in lower case and with nothing between them
  std::string key = {};      // those before the colon
  unsigned key_senses = 0;
  bool is_assignment = false;
  bool has_value = false;  // after the colon, something that is neither a word nor data
  bool has_junk = false;
  bool has_data = false;
  std::vector<Place> places = {};
  int run = 0;             // places since the last word
  bool has_list = false;   // of three or more places
  bool is_keyed = false;   // its pairs say which number is the row
  bool is_spaced = false;  // its pair has no brackets

  [[nodiscard]] bool has(unsigned any_of) const { return (senses & any_of) != 0; }

  // As "queens:" or "blocked:".
  [[nodiscard]] bool has_role_key() const {
    return (key_senses & sense::role & ~sense::solution) != 0 && is_clear(key_senses);
  }

  void add_colon(bool is_equals_sign) {
    has_junk = run > 0 || (has_junk && !places.empty());  // "b4: queen" gives its label last
    has_value = false;
    key = letters;
    key_senses = senses;
    is_assignment = is_equals_sign;
  }

  // Takes "blocked_col" and "blockedCol" as two words.
  void add_word(std::string_view text) {
    run = 0;
    if (has_any(text, "?")) text = "foreign";  // any word that is not in the vocabulary
    for (std::size_t i = 0; i < text.size();) {
      std::string word;
      for (; i < text.size() && is_letter(text[i]) &&
             !(!word.empty() && text[i] <= 'Z' && text[i - 1] >= 'a');
           ++i)
        word += to_lower(text[i]);
      i += word.empty() ? 1 : 0;
      if (word.empty() || word == "letting") continue;
      const auto entry = std::ranges::find_if(
          vocabulary, [&](const auto& row) { return is_listed(word, row.second); });
      senses |= entry == std::end(vocabulary) ? sense::unknown : entry->first;
      if (has(sense::column) && !has(sense::row)) senses |= sense::column_first;
      if (letters.size() < 200) letters += word.substr(0, 50);  // more would only cost time
    }
  }
};

// Hands each clause's data to its stage, with the meaning that the label or the heading gives it.
class Labels {
 public:
  Labels(const Tokens& tokens, const ReadOptions& options, const BoardVisitor& visit)
      : boards(options, visit), tokens_(tokens) {}

  Boards boards;
  Numbers numbers{boards};
  Grid grid{numbers, boards};
  Clause clause;

  std::uint64_t used_count = 0;  // grows with each row, list and group of places that is used
  std::optional<int> numdiags;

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

  void add_place(Place place) {
    if (is_list_closed_) pass_on_places();
    if (clause.places.size() == max_places)
      tokens_.refuse("too many squares: the limit is " + to_string(max_places));
    if (clause.is_assignment && place.kind == Place::pair) {
      place.kind = clause.key == "init"     ? Place::from_0
                   : clause.key == "blocks" ? Place::from_1
                   : clause.key == "diags"  ? Place::diagonal
                                            : Place::pair;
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

    const bool says_blocked =
        (senses & sense::blocked) != 0 && (boards.is_puzzle() || is_clear(senses));
    grid.add(std::move(row), says_blocked);
  }

  // A list of columns, a FEN or a lone number follows.
  void begin_board() {
    const unsigned senses = begin_data();
    if (clause.has(sense::blocked) || ((senses & sense::blocked) != 0 && is_clear(senses))) {
      tokens_.refuse(
          "blocked squares must be written as squares such as e8, pairs such as (0, 4), or X in a "
          "grid");
    }
    grid.finish();
  }

  // "## Blocked" may be meant as a heading, or as a way to switch one off.
  void add_comment(Cursor token) {
    Clause comment;
    for (; token->kind != '\n' && !comment.has(sense::unknown); ++token)
      comment.add_word(has_any(token->text, "0123456789") ? "?" : token->text);
    if (!comment.has(sense::unknown) && comment.has(sense::blocked | sense::column_first))
      doubt_heading();
  }

  // After a blank line, more squares could be blocked too, or queens again.
  void add_blank_line() {
    if (is_heading_used_ && (heading_ & sense::blocked) != 0) heading_ |= sense::unknown;
  }

  void end_clause(bool has_last_comma = false) {
    if (!clause.places.empty()) {
      pass_on_places();
      follows_blocked_line_ = clause.has(sense::blocked) && !has_last_comma;
    } else if (!clause.has_data && clause.senses + clause.letters.size() > 0) {
      read_heading();
    }
    if (clause.letters.empty() && clause.senses == 0 && clause.run == 0) {
      clause.has_data = clause.has_value = clause.has_junk =
          false;  // after each row, so it is quick
    } else {
      clause = {};
    }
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
    if (is_plain || clause.has(sense::column_first | sense::axes))
      is_column_first_ = is_plain && clause.has(sense::column_first);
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
    if (head.kind != Place::named)
      return is_known || clause.has(sense::queens | sense::blocked) || clause.places.size() > 2;
    return is_known && (fits || !clause.key.empty() || clause.has(sense::at | sense::blocked));
  }

  void pass_on_places() {
    const bool is_new_board =
        std::exchange(was_list_closed_, std::exchange(is_list_closed_, false)) ||
        (clause.has(sense::solution) && !clause.has_data);
    const bool is_used = are_data();
    std::vector<Place> places = std::exchange(clause.places, {});
    if (!is_used) {
      for (const Place& place : places) boards.mention(tokens_.text(), place.largest(), place.line);
      return;
    }
    finish_blocks();
    note_order();
    const unsigned senses = clause.senses | (clause.has_junk ? sense::unknown : 0U) |
                            (clause.has(sense::role) ? 0 : heading_);
    const bool are_blocked = (senses & sense::blocked) != 0 && is_clear(senses);
    Setting setting{is_new_board, (senses & sense::role & ~sense::solution) != 0};
    if (!is_clear(senses)) {
      setting.doubt = excerpt(tokens_.text()) +
                      " could give queens or blocked squares: put queens: or blocked: before them, "
                      "and no other words" +
                      way_out;
      if (boards.is_puzzle() || clause.has(sense::blocked)) refuse(places[0].line, setting.doubt);
    }
    if (are_blocked && !boards.is_puzzle())
      refuse(places[0].line,
             std::string("blocked squares belong to a puzzle, not to a solution") + way_out);
    for (Place& place : places) {
      place.is_blocked = are_blocked;
      has_pairs_ = has_pairs_ || place.kind == Place::pair;
      if (place.kind == Place::pair && is_column_first_ && !clause.is_keyed)
        std::swap(place.row, place.column);
    }
    if (is_column_first_) doubtful_order_line_ = 0;
    if (places[0].kind == Place::diagonal && numdiags) {
      if (*numdiags > std::ssize(places))
        tokens_.refuse("numdiags must be from 0 to " + to_string(places.size()));
      places.resize(*std::exchange(numdiags, std::nullopt));
    }
    boards.may_be_plain = true;
    if (!places.empty()) boards.add_places(places, std::move(setting));
    if (clause.has(sense::role)) heading_ = is_clear(senses) ? senses & sense::role : 0;
    if (are_blocked) unused_blocked_line_ = 0;
    if (follows_blocked_line_ && !clause.has(sense::role)) doubtful_role_line_ = tokens_.line();
    has_called_queens_ = has_called_queens_ || (senses & sense::queens) != 0;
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
    const bool says_none = is_listed(std::string(words_after), " none null false no ");
    const bool is_bare = !clause.has_value && (words_after.empty() || says_none);
    if (boards.is_puzzle() && clause.has_role_key()) {
      if (!is_bare)
        tokens_.refuse("expected squares such as e8 or pairs such as (0, 4) in " +
                       excerpt(tokens_.text()) + way_out);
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
      if (clause.has(sense::denial) || (!key.empty() && is_bare) || is_heading_used_)
        doubt_heading();
      if ((heading_ & sense::blocked) != 0) heading_ |= sense::unknown;
    }
  }

  const Tokens& tokens_;
  unsigned role_ = 0;  // at the last place
  bool is_list_closed_ = false;
  bool was_list_closed_ = false;  // the last one that was passed on
  unsigned heading_ = 0;          // its senses. With sense::unknown, squares below it are in doubt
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
