// The words of a label, and what they say about the data beside them. A line is cut into clauses,
// each with its own label:
//
//   n = 8, queens: b4 d5, blocked: e8
//   ------ -------------- -----------
#pragma once

#include "formats/read/boards.hpp"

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
     " blocked blocks forbidden excluded exclude banned prohibited disallowed unavailable "
     "obstacle obstacles hole holes walls "},
    {sense::denial, " no not never cannot without except avoid empty free removed attacked "},
    {sense::at, " at on "},
    {sense::row, " row rows "},
    {sense::column, " column columns col cols "},
    {sense::axes, " y rank ranks "},
    {0,
     " a an the my and as are is in of for with then pre square squares cell cells position "
     "positions pos placement placements coordinates pair pairs index format order board grid "
     "puzzle problem input n size width height side dim dimension number num file sep r c located "
     "there "},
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

inline bool is_clearly_blocked(unsigned senses) {
  return (senses & sense::blocked) != 0 && is_clear(senses);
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
    if (!key.empty()) return;
    key = letters;
    key_senses = senses;
    is_assignment = is_equals_sign;
  }

  // Takes "blocked_col" and "blockedCol" as two words.
  void add_word(std::string_view text) {
    run = 0;
    if (has_any(text, "?")) text = "foreign";  // any word that is not in the vocabulary
    std::string word;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (is_letter(text[i])) word += to_lower(text[i]);
      const char next = i + 1 < text.size() ? text[i + 1] : ' ';
      const bool is_last = !is_letter(next) || (text[i] >= 'a' && next <= 'Z');
      if (is_last && !word.empty()) add_part(std::exchange(word, {}));
    }
  }

  void add_part(const std::string& word) {
    if (word == "letting") return;
    const auto entry = std::ranges::find_if(
        vocabulary, [&](const auto& row) { return is_listed(word, row.second); });
    senses |= entry == std::end(vocabulary) ? sense::unknown : entry->first;
    if (has(sense::column) && !has(sense::row)) senses |= sense::column_first;
    if (letters.size() < 200) letters += word.substr(0, 50);  // more would only cost time
    if (letters == "cr") senses |= sense::row | sense::column | sense::column_first;  // "c,r"
  }
};

}  // namespace nqueens::reading
