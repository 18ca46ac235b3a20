// A clause is some data together with the words that label it. A line may have several:
//
//   n = 8, queens: b4 d5, blocked: e8
//   ------ -------------- -----------
#pragma once

#include "formats/read/boards.hpp"

namespace nqueens::reading {

// What a word can say, as bits.
namespace sense {
enum : unsigned {
  queens = 1U << 0,
  solution = 1U << 1,
  blocked = 1U << 2,
  denial = 1U << 3,
  at = 1U << 4,
  row = 1U << 5,
  column = 1U << 6,
  column_first = 1U << 7,  // a word for columns, with none for rows before it
  axes = 1U << 8,          // "x,y" or "file,rank", which may count from the top or the bottom
  unknown = 1U << 9,
};
}  // namespace sense

// A puzzle's squares are used only if every word beside them is here. So a word that is missing
// from this table causes a refusal, and not a misreading.
inline constexpr std::pair<unsigned, std::string_view> vocabulary[] = {
    {sense::queens,
     " queen queens q qs fixed given givens placed preplaced place put init initial starting "},
    {sense::solution, " solution solutions sol answer ans output result "},
    {sense::blocked,
     " blocked blocks forbidden excluded exclude banned prohibited disallowed unavailable "
     "obstacle obstacles hole holes walls "},
    {sense::denial, " no not never cannot without except avoid empty free removed attacked "},
    {sense::at, " at on "},
    {sense::row, " row rows "},
    {sense::column, " column columns col cols "},
    {sense::axes, " y rank ranks bottom origin "},
    {0,
     " a an the my and as are is in of for with then pre square squares cell cells position "
     "positions pos placement placements coordinates pair pairs index format order board grid "
     "puzzle problem input n size width height side dim dimension number num file sep r c located "
     "there "},
};

// The list has a space before and after each of its words.
inline bool is_listed(const std::string& word, std::string_view list) {
  return list.find(' ' + word + ' ') != list.npos;
}

// For "Solution 2: b4 d3", `letters` and `key` are "solution", and `places` has two squares.
struct Clause {
  unsigned senses = 0;       // of all its words
  std::string letters = {};  // its words in lower case, with nothing between them
  std::string key = {};      // the letters before its colon or equals sign
  Role key_role = Role::none;
  bool is_assignment = false;  // the key ends with an equals sign, as in CSPLib's files
  bool has_value = false;      // since the colon, it had something that is neither a word nor data
  bool has_data = false;       // some of its data has been passed on

  std::vector<Place> places = {};  // these wait for the rest of the label, as in "e8 is blocked"
  int run = 0;                     // how many places came since the last word
  bool has_run = false;            // three or more came in a row

  [[nodiscard]] bool has(unsigned any_of) const { return (senses & any_of) != 0; }

  [[nodiscard]] Role role() const {
    if (has(sense::unknown | sense::denial)) return Role::unclear;
    const Role role = has(sense::queens)     ? Role::queens
                      : has(sense::solution) ? Role::solution
                                             : Role::none;
    if (!has(sense::blocked)) return role;
    return role == Role::none ? Role::blocked : Role::unclear;  // "blocked queens" could be either
  }

  void add_colon(bool is_equals_sign) {
    if (run > 0) senses |= sense::unknown;  // "b4: queen, e8: blocked" gives each label last
    has_value = false;
    if (!key.empty()) return;
    key = letters;
    key_role = role();
    is_assignment = is_equals_sign;
  }

  // Takes "blocked_col" and "blockedCol" as two words.
  void add_word(std::string_view text) {
    run = 0;
    if (has_any(text, "?")) text = "foreign";  // it had letters that are not ASCII
    std::string word;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (is_letter(text[i])) word += to_lower(text[i]);
      const char next = i + 1 < text.size() ? text[i + 1] : ' ';
      const bool is_last = !is_letter(next) || (text[i] >= 'a' && next <= 'Z');
      if (is_last && !word.empty()) add_part(std::exchange(word, {}));
    }
  }

  void add_part(const std::string& word) {
    if (word == "letting") return;  // it starts the lines of CSPLib's files
    const auto entry = std::ranges::find_if(
        vocabulary, [&](const auto& row) { return is_listed(word, row.second); });
    senses |= entry == std::end(vocabulary) ? sense::unknown : entry->first;
    if (has(sense::column) && !has(sense::row)) senses |= sense::column_first;
    if (letters.size() < 200) letters += word.substr(0, 50);  // more would only cost time
    if (letters == "cr") senses |= sense::row | sense::column | sense::column_first;  // "c,r"
  }
};

}  // namespace nqueens::reading
