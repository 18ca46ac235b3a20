// Random boards, good and bad, are written in every notation and saved in every way. The writers
// here share no code with the program's.
#include <algorithm>
#include <functional>
#include <numeric>
#include <random>

#include "nqueens/formats.hpp"
#include "nqueens/solve.hpp"
#include "tests/formats/helpers.hpp"

namespace nqueens::test::formats {
namespace {

using std::to_string;
using Drawing = std::vector<std::string>;  // rows of 'Q', 'X' and '.'
using Words = std::vector<std::string>;

class Dice {
 public:
  explicit Dice(int seed) : random_(seed) {}

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool sometimes() { return below(3) == 0; }
  std::string one_of(const Words& choices) { return choices[below(choices.size())]; }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::mt19937 random_;
};

std::string join(const Words& words, const std::string& between) {
  std::string text;
  for (const std::string& word : words) text.append(&word == words.data() ? "" : between) += word;
  return text;
}

std::string fill_in(const std::string& pattern, const std::string& first,
                    const std::string& second = {}) {
  return replace(replace(pattern, '<', first), '>', second);
}

Words cells_of(const std::string& row, const std::string& queen, const std::string& free) {
  Words cells;
  for (const char mark : row) cells.push_back(mark == 'Q' ? queen : mark == '.' ? free : "X");
  return cells;
}

std::vector<Square> queens_of(const Drawing& board) {
  std::vector<Square> queens;
  for (int row = 0; row < std::ssize(board); ++row) {
    for (int column = 0; column < std::ssize(board); ++column) {
      if (board[row][column] == 'Q') queens.push_back({row, column});
    }
  }
  return queens;
}

// Each row has one queen. In a bad board two have swapped columns, or all are shuffled.
Drawing full_board(int n, Dice& dice) {
  Solution columns = random_solution(n, dice.below(1000)).value();
  if (dice.sometimes()) std::swap(columns[0], columns[1 + dice.below(n - 1)]);
  if (dice.sometimes()) dice.shuffle(columns);
  Drawing board(n, std::string(n, '.'));
  for (int row = 0; row < n; ++row) board[row][columns[row]] = 'Q';
  return board;
}

// From one mark to many, anywhere.
Drawing scattered_board(int n, std::string_view marks, Dice& dice) {
  Drawing board(n, std::string(n, '.'));
  for (int left = dice.below(2 * n); left >= 0; --left) {
    std::string& row = board[dice.below(n)];
    const int column = dice.below(n);
    row[column] = marks[dice.below(marks.size())];
  }
  return board;
}

// Each writer draws a style, and keeps to it for all the boards of one file.
using Writer = std::function<std::string(const Drawing&)>;

Writer rows_like(const std::string& pattern, const std::string& between, const std::string& queen,
                 const std::string& free) {
  return [=](const Drawing& board) {
    std::string text;
    for (const std::string& row : board) {
      text += fill_in(pattern, join(cells_of(row, queen, free), between)) + '\n';
    }
    return text;
  };
}

Writer plain_grid(Dice& dice) {
  const std::string between = dice.one_of({"", " ", "  ", ",", ", ", ";", "\t", "|", " | "});
  const std::string queen = dice.one_of({"Q", "q", "♛"});
  return rows_like("<", between, queen, dice.one_of({".", "-", "_", "·", "□"}));
}

Writer starred_grid(Dice& dice) {
  const std::string between = dice.one_of({"", " ", ",", "\t"});
  return rows_like("<", between, "Q", dice.one_of({"*", "o", "0", "+"}));
}

Writer sheet(Dice& dice) {
  const std::string between = dice.one_of({",", ";", "\t", "|"});
  const std::string queen = dice.one_of({"Q", "q", "\"Q\""});
  return rows_like("<", between, queen, dice.one_of({"", "", " ", "\"\""}));
}

Writer matrix(Dice& dice) {
  const std::string between = dice.one_of({" ", ",", ", ", ";", "\t", "|"});
  const bool has_brackets = between[0] < '/' && dice.sometimes();
  return rows_like(has_brackets ? "[<]" : "<", between, "1", "0");
}

Writer framed_grid(Dice& dice) {
  const Writer rows = rows_like("| < |", " | ", "Q", dice.one_of({" ", "."}));
  const bool has_rules = dice.below(2) == 0;
  return [=](const Drawing& board) {
    if (!has_rules) return rows(board);
    const std::string rule = replace(std::string(board.size(), '-'), '-', "+---") + "+\n";
    return rule + replace(rows(board), '\n', "\n" + rule);
  };
}

Writer labelled_grid(Dice& dice) {
  const std::string between = dice.one_of({" ", ",", ";", "\t", " | "});
  const bool is_sheet = between.size() == 1 && between != " " && dice.sometimes();
  const int first = dice.below(2);
  const bool is_chess = dice.sometimes();
  const bool is_matrix = !is_sheet && dice.sometimes();
  return [=](const Drawing& board) {
    const int n = static_cast<int>(board.size());
    Words header{" "};
    std::string rows;
    for (int i = 0; i < n; ++i) {
      header.push_back(is_chess ? std::string(1, static_cast<char>('a' + i))
                                : to_string(first + i));
      const Words cells = cells_of(board[i], is_matrix ? "1" : "Q",
                                   is_matrix  ? "0"
                                   : is_sheet ? ""
                                              : ".");
      rows += to_string(is_chess ? n - i : first + i) + between + join(cells, between) + '\n';
    }
    const std::string names = join(header, between) + '\n';
    return is_chess && first == 1 ? rows + names : names + rows;
  };
}

Writer nested_lists(Dice& dice) {
  const int style = dice.below(3);
  const std::string between = dice.one_of({",", ", ", ",\n "});
  const std::string pattern = dice.one_of({"[<]\n", "Output: [<]\n", "board = [\n<\n];\n"});
  return [=](const Drawing& board) {
    Words rows;
    for (const std::string& row : board) {
      const Words cells = style == 0 ? cells_of(row, "1", "0") : cells_of(row, "'Q'", "'.'");
      rows.push_back(style == 2 ? fill_in("\"<\"", row) : fill_in("[<]", join(cells, ", ")));
    }
    return fill_in(pattern, replace(join(rows, between), 'X', style == 1 ? "'X'" : "X"));
  };
}

Writer fen(Dice& dice) {
  const std::string end = dice.one_of({"\n", " w - - 0 1\n"});
  return [=](const Drawing& board) {
    Words rows;
    for (const std::string& row : board) {
      std::string& written = rows.emplace_back();
      for (std::size_t column = 0; column < row.size(); ++column) {
        const std::size_t mark = std::min(row.find_first_not_of('.', column), row.size());
        if (mark > column) written += to_string(mark - column);
        written += row.substr(mark, 1);
        column = mark;
      }
    }
    return join(rows, "/") + end;
  };
}

Writer column_list(Dice& dice) {
  const int first = dice.below(2);
  const std::string pattern = dice.one_of({"<\n", "<\n", "[<]\n", "q = [<];\n", "Solution: <\n"});
  const std::string between = dice.one_of({" ", ",", ", ", ";", "\t", "|", ""});
  return [=](const Drawing& board) {
    Words words;
    for (const Square queen : queens_of(board)) words.push_back(to_string(queen.column + first));
    const bool has_gaps = !between.empty() || board.size() > 9 || pattern != "<\n";
    return fill_in(pattern, join(words, has_gaps && between.empty() ? " " : between));
  };
}

Writer named_squares(Dice& dice) {
  const std::string between = dice.one_of({" ", ",", ", ", ";", "\t", "|"});
  return [=, &dice](const Drawing& board) {
    Words words;
    for (const auto [row, column] : queens_of(board)) {
      words.push_back(static_cast<char>('a' + column) + to_string(board.size() - row));
    }
    dice.shuffle(words);
    return join(words, between) + '\n';
  };
}

Writer pair_list(Dice& dice) {
  const Words styles[] = {{"(<, >)", ", ", "[<]\n"},    {"[<,>]", ",", "[<]\n"},
                          {"(<,>)", " ", "<\n"},        {"< >", "\n", "<\n"},
                          {"<,>", "\n", "<\n"},         {"queen(<,>)", " ", "<\n"},
                          {"queen(<,>).", "\n", "<\n"}, {"q[<] = >", "\n", "<\n"},
                          {"<: >", ", ", "{<}\n"},      {"Row <, column >", "\n", "<\n"}};
  const Words style = styles[dice.below(std::size(styles))];
  const int first = dice.below(2);
  return [=, &dice](const Drawing& board) {
    Words words;
    for (const auto [row, column] : queens_of(board)) {
      words.push_back(fill_in(style[0], to_string(row + first), to_string(column + first)));
    }
    dice.shuffle(words);
    return fill_in(style[2], join(words, style[1]));
  };
}

struct Style {
  Writer (*draw)(Dice&);
  std::string_view marks;  // that it can put anywhere; none if each row needs one queen
};

const Style all_styles[] = {{plain_grid, "QX"},   {sheet, "QX"},       {framed_grid, "QX"},
                            {labelled_grid, "Q"}, {starred_grid, "Q"}, {matrix, "Q"},
                            {nested_lists, "Q"},  {fen, "Q"},          {column_list, ""},
                            {named_squares, ""},  {pair_list, ""}};

// With what a solver prints around its boards, and as an editor may save that.
std::string as_file(const Words& boards, int n, Dice& dice) {
  const std::string title = dice.one_of({"", "", "Solution <:\n", "Board #<\n", "% answer <\n"});
  const std::string after = dice.one_of({"\n", "\n\n", "==========\n", "\n----------\n"});
  std::string text = fill_in(
      dice.one_of({"", "", "", "<\n", "n = <\n", "<x< board\n\n", "Solver 5.4\nSolving...\n"}),
      to_string(n));
  int number = 0;
  for (const std::string& board : boards) {
    text.append(number > 0 ? after : "");
    text.append(fill_in(title, to_string(++number))).append(board);
  }
  text += dice.one_of({"", "", "\n", "SATISFIABLE\n", "\nStatistics\n  time: 0.01 s\n"});
  if (dice.sometimes()) text = replace(text, '\n', " \n");
  if (dice.sometimes()) text.pop_back();
  if (dice.sometimes()) text = replace(text, '\n', dice.sometimes() ? "\r" : "\r\n");
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 128; });
  if (is_ascii && dice.below(8) == 0) return as_utf16(text, dice.below(2) == 0);
  return dice.sometimes() ? "\xef\xbb\xbf" + text : text;
}

Solution leftmost_queens(const Drawing& board) {
  Solution columns;
  for (const std::string& row : board) columns.push_back(static_cast<int>(row.find('Q')));
  return columns;
}

// With a line put in before any line of the text, or after the last.
std::string with_line(std::string text, const std::string& line, Dice& dice) {
  std::size_t place = 0;
  for (int left = dice.below(std::ranges::count(text, '\n') + 1); left > 0; --left) {
    place = text.find('\n', place) + 1;
  }
  return text.insert(place, line + '\n');
}

// Some words before the data, and perhaps some after it. None of them says what the data is.
std::string in_words(const std::string& data, Dice& dice) {
  const Words words{"also", "the",   "best", "try",    "found",  "note", "we",   "got",   "attempt",
                    "last", "extra", "see",  "Step 3", "[INFO]", "x",    "Итог", "maybe", "here"};
  std::string text;
  for (int left = dice.below(5); left >= 0; --left) text += dice.one_of(words) + ' ';
  text.pop_back();
  return text + dice.one_of({" ", ": ", " = ", ", ", "\t", " -> "}) + data +
         dice.one_of({"", "", ".", " (done)", " too", ", I think", " # really"});
}

}  // namespace

TEST_CASE("boards with a queen in each row are read back from every notation") {
  for (int seed = 0; seed < 4000; ++seed) {
    Dice dice(seed);
    const Writer write = all_styles[seed % std::size(all_styles)].draw(dice);
    const int n = 4 + dice.below(dice.sometimes() ? 23 : 6);
    std::vector<Solution> expected;
    Words written;
    for (int left = dice.below(3); left >= 0; --left) {
      const Drawing board = full_board(n, dice);
      expected.push_back(leftmost_queens(board));
      written.push_back(write(board));
    }
    const std::string text = as_file(written, n, dice);
    CAPTURE(text);
    CHECK_NOTHROW(CHECK(boards_in(text, 1 + dice.below(100)) == expected));
  }
}

TEST_CASE("any puzzle is read back from every notation that can draw it") {
  for (int seed = 0; seed < 4000; ++seed) {
    Dice dice(seed);
    const Style& style = all_styles[seed % std::size(all_styles)];
    if (style.marks.empty()) continue;
    const int n = 4 + dice.below(dice.sometimes() ? 23 : 6);
    const Drawing board = scattered_board(n, style.marks, dice);
    const std::string text = as_file({style.draw(dice)(board)}, n, dice);
    CAPTURE(text);
    CHECK_NOTHROW(CHECK(puzzle_in(text) == join(board, "\n") + '\n'));
    CHECK_NOTHROW(CHECK(boards_in(text) == std::vector<Solution>{leftmost_queens(board)}));
  }
}

TEST_CASE("a board with a slip in it is never passed over") {
  for (int seed = 0; seed < 4000; ++seed) {
    Dice dice(seed);
    const Writer write = all_styles[seed % std::size(all_styles)].draw(dice);
    const int n = 4 + dice.below(8);
    Words written(2 + dice.below(2));
    for (std::string& board : written) board = write(full_board(n, dice));
    std::string& spoilt = written[dice.below(written.size())];
    const int place = dice.below(spoilt.size() - 1);
    spoilt.replace(place, 1, dice.one_of({"", "z", "?", "O", "7", "Q", ".", " ", ","}));
    const std::string text = as_file(written, n, dice);
    CAPTURE(text);
    try {
      const std::size_t read = boards_in(text).size();
      CHECK(read >= written.size());
    } catch (const std::invalid_argument& refusal) {
      CHECK(std::string_view(refusal.what()).starts_with("f, line "));
    }
  }
}

TEST_CASE("a bad board on a line of its own, in any words and at any place, is never valid") {
  for (int seed = 0; seed < 4000; ++seed) {
    Dice dice(seed);
    const int n = 4 + dice.below(8);
    Drawing board(n, std::string(n, '.'));
    const Solution columns = random_solution(n, seed).value();
    for (int row = 0; row < n; ++row) board[row][columns[row]] = 'Q';
    const Writer write = all_styles[seed % std::size(all_styles)].draw(dice);
    const std::string good = "Solver 5.4\n" + write(board) + '\n' + write(board) + "Done in 3 ms\n";
    CAPTURE(good);
    REQUIRE(is_valid(good));

    board[dice.below(n - 1) + 1] = board[0];
    const Writer one_line[] = {column_list(dice), named_squares(dice), fen(dice),
                               nested_lists(dice), pair_list(dice)};
    std::string bad = replace(one_line[dice.below(std::size(one_line))](board), '\n', " ");
    if (bad.find_first_not_of("0123456789 ") == bad.npos && bad.find(' ') + 1 == bad.size()) {
      continue;  // "Found 2213" is a count
    }
    const std::string text = with_line(good, in_words(bad, dice), dice);
    CAPTURE(text);
    CHECK(!is_valid(text));
  }
}

TEST_CASE("a line that names a square, in any words and at any place, is obeyed or refused") {
  int obeyed = 0;
  for (int seed = 0; seed < 4000; ++seed) {
    Dice dice(seed);
    const int n = 4 + dice.below(8);
    Drawing board = scattered_board(n, "Q", dice);
    const Writer styles[] = {plain_grid(dice), sheet(dice), matrix(dice), fen(dice),
                             named_squares(dice)};
    const std::string good =
        "My puzzle\nn = " + to_string(n) + '\n' + styles[seed % std::size(styles)](board);
    const Square square{dice.below(n), dice.below(n)};
    if (board[square.row][square.column] == 'Q') continue;

    const std::string name = square_name(square, n);
    const std::string queen =
        dice.one_of({"queens: <", "Queen at <", "< is a queen", "fixed <", "Q <"});
    const std::string blocked = dice.one_of({"blocked: <", "< is blocked", "Forbidden square <.",
                                             "< (blocked)", "no queen on <", "X <", "not <"});
    const int kind = dice.below(3);
    const std::string line =
        kind == 0 ? in_words(name, dice) : fill_in(kind == 1 ? queen : blocked, name);
    board[square.row][square.column] = kind == 2 ? 'X' : 'Q';
    const std::string text = with_line(good, line, dice);
    CAPTURE(text);
    try {
      const std::string read = puzzle_in(text);
      CHECK(read == join(board, "\n") + '\n');
      ++obeyed;
    } catch (const std::invalid_argument& refusal) {
      CHECK(std::string_view(refusal.what()).starts_with("f, line "));
    }
  }
  CHECK(obeyed > 500);
}

}  // namespace nqueens::test::formats
