#include <random>

#include "nqueens/formats.hpp"
#include "nqueens/solve.hpp"
#include "tests/formats/helpers.hpp"

namespace nqueens::test::formats {
namespace {

// The same content, as a person or their editor might save it.
std::string as_saved(std::string text, std::mt19937& random) {
  const auto sometimes = [&] { return random() % 3 == 0; };
  if (sometimes()) text = replace(text, 'Q', "q");
  if (sometimes()) text = replace(text, 'a', "A");
  if (sometimes()) text = replace(text, '.', sometimes() ? "_" : "-");
  if (sometimes()) text = replace(text, 'X', sometimes() ? "x" : "#");
  if (sometimes()) text = replace(text, ',', " ,\n");
  // A tab before a row of one square would make it a sheet's row of two.
  if (sometimes()) {
    text = replace(text, '\n',
                   text.starts_with("Q\n") || text.starts_with("q\n") ? "  \n " : "  \n\t ");
  }
  if (sometimes()) text = replace(text, '\n', "\n\n");
  if (sometimes()) text = replace(text, '\n', "\n# a comment, 1 2\n");
  if (sometimes()) text.insert(0, "Puzzle 7 of 12\n");
  if (sometimes()) text.erase(text.rfind('\n'));
  if (sometimes()) text = replace(text, '\n', sometimes() ? "\r" : "\r\n");
  if (sometimes()) return as_utf16(text, random() % 2 == 0);
  return sometimes() ? "\xef\xbb\xbf" + text : text;
}

std::string written(const std::vector<Solution>& boards, TextFormat format) {
  std::string text(framing(format).open);
  for (const Solution& board : boards) {
    if (&board != boards.data()) text += framing(format).separator;
    append_solution(format, board, text);
  }
  return text.append(framing(format).close);
}

ByteSource endless(std::string_view pattern) {
  return [pattern](std::span<char> buffer) {
    const std::size_t size = buffer.size() - buffer.size() % pattern.size();
    for (std::size_t i = 0; i < size; ++i) buffer[i] = pattern[i % pattern.size()];
    return size;
  };
}

}  // namespace

TEST_CASE("every notation gives the same board") {
  for (const std::string text : {
           ".Q..\n...Q\nQ...\n..Q.\n",
           ". Q . .\n. . . Q\nQ . . .\n. . Q .",
           ".,Q,.,.\n.,.,.,Q\nQ,.,.,.\n.,.,Q,.",
           "·♛··\n…♕\nQ...\n..Q.",
           "```\n.Q..\n...Q\nQ...\n..Q.\n```",
           "N = 4\n.Q..\n...Q\nQ...\n..Q.",
           "4 x 4 board\n===\n.Q..\n...Q\nQ...\n..Q.",
           "4x4\n# ------\n.Q..\n...Q\nQ...\n..Q.",
           "Probl\xe8me des dames\n1 3 0 2",
           "Задача\n1\u00a03 0 ２ # a note",
           "2 4 1 3",
           "01,03,00,02,",
           "\"1\";\"3\";\"0\";\"2\"",
           "[1, 3, 0, 2]",
           "(2, 4, 1, 3,)",
           "[[1 3 0 2]]",
           "b4 d3 a2 c1",
           "A2, B4, C1, D3",
           "['b4', 'd3', 'a2', 'c1']",
           "['.Q..', '...Q', 'Q...', '..Q.']",
           "[“.Q..”, “...Q”, “Q...”, “..Q.”]",
           "[\n [\n  \".Q..\",\n  \"...Q\", # a note\n  \"Q...\",\n  \"..Q.\"\n ]\n]",
           "[[['.','Q','.','.'], ['.','.','.','Q'], ['Q','.','.','.'], ['.','.','Q','.']]]",
           ("language ESSENCE' 1.0\n$ a note\nletting n be 4\nLETTING init = "
            "[[3,2],[0,1],[1,3],[2,0]]"),
       }) {
    CAPTURE(text);
    CHECK(boards_in(text) == std::vector<Solution>{{1, 3, 0, 2}});
    CHECK(boards_in(text, 1) == std::vector<Solution>{{1, 3, 0, 2}});
    CHECK(puzzle_in(text) == ".Q..\n...Q\nQ...\n..Q.\n");
  }
}

TEST_CASE("lists survive writing, saving and reading") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const auto format = static_cast<TextFormat>(round % 5);
    const int n = round % 23 == 0 ? 1 : 4 + round % 23;
    // Several lines of "0" are one board, with a column on each line.
    std::vector<Solution> boards(n == 1 && format == TextFormat::columns ? 1 : 1 + random() % 3);
    for (Solution& board : boards) board = random_solution(n, random()).value();
    const std::string text = as_saved(written(boards, format), random);
    CAPTURE(text);
    CHECK(boards_in(text, 1 + random() % 100) == boards);
  }
}

TEST_CASE("puzzles survive saving and reading") {
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    const int n = 1 + round % Board::max_size;
    std::string grid;
    for (int square = 1; square <= n * n; ++square) {
      grid += "QXXXX..............."[random() % 20];
      if (square % n == 0) grid += '\n';
    }
    const std::string spaced = replace(replace(replace(grid, '.', ". "), 'X', "X "), 'Q', "Q ");
    const std::string text = as_saved(round % 3 == 0 ? spaced : grid, random);
    CAPTURE(text);
    CHECK(puzzle_in(text) == grid);
  }
}

TEST_CASE("boards longer than the reader's buffer are read") {
  const std::vector<Solution> wide{find_solution(50'000).value()};
  CHECK(boards_in(written(wide, TextFormat::columns)) == wide);
  const std::vector<Solution> two(2, find_solution(300).value());
  CHECK(boards_in(written(two, TextFormat::json)) == two);
  CHECK(boards_in(written(two, TextFormat::board)) == two);
}

TEST_CASE("squares, pairs and CSPLib files name queens on the largest board") {
  const int n = max_board_size;
  const Solution solution = find_solution(n).value();
  std::vector<Square> queens;
  std::string squares;
  std::string pairs;
  for (int row = 0; row < n; row += 101) {
    queens.push_back({row, solution[row]});
    squares += square_name(queens.back(), n) + ' ';
    pairs.append("[").append(std::to_string(row)).append(", ");
    pairs.append(std::to_string(solution[row])).append("], ");
  }
  for (const std::string& text :
       {squares, "[" + pairs + "]", "letting n = 1000000\nletting init = [" + pairs + "]"}) {
    const Board board = parse_board(text, {.n = n});
    CHECK(board.size() == n);
    CHECK(board.queens() == queens);
  }
  const Board crossed = parse_board("n = 1000000\nnumdiags = 1\ndiags = [[999999, 0]]");
  CHECK(crossed.is_blocked({n - 1, n - 1}));
  CHECK(!crossed.is_blocked({0, n - 1}));
}

TEST_CASE("CSPLib's three kinds of file keep their own conventions") {
  CHECK(puzzle_in("letting n = 3\nletting blocks = [[1,2],\n[3,1],\n]") == ".X.\n...\nX..\n");
  CHECK(puzzle_in("letting init = [[1,2]]\nletting n = 3") == "...\n..Q\n...\n");
  CHECK(puzzle_in("n = 3\nnumdiags = 1\ndiags = [[1, 0], [1, 1]]") == ".X.\n..X\n...\n");
  CHECK(puzzle_in("n = 3\ndiags = [[1, 0], [1, 1]]\nnumdiags = 1") == ".X.\n..X\n...\n");
  CHECK(puzzle_in("n = 2\nnumdiags = 0\ndiags = []") == "..\n..\n");
  CHECK(puzzle_in("n = 3\nnumdiags = 2\ndiags = [[4, 0], [1, 1]]") == ".X.\nX..\nX..\n");
  CHECK(puzzle_in("letting n = 2\nletting blocks = []") == "..\n..\n");
}

TEST_CASE("squares keep their names on a larger board") {
  CHECK(puzzle_in("b1 a3", 4) == "....\nQ...\n....\n.Q..\n");
  for (int i = 0; i < Board::max_size; ++i) {
    CHECK(parse_squares(square_name({i, i}, 64), 64) == std::vector<Square>{{i, i}});
  }
  CHECK(square_name({0, 26}, 27) == "aa27");
}

TEST_CASE("bad boards are refused by line and cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "holds no board"},
      {"\n# only a comment\n", "holds no board"},
      {"hello\n", "line 1: 'hello' is not a board"},
      {".Q..\r\n...Q\r\nQ..\r\n..Q.", "line 3: this row has 3 squares"},
      {"\n.Q..\n...Q\nQ...\n", "line 2: the board that starts here is not square"},
      {"..\n..\n..\n..\n", "line 3: one row too many"},
      {"...\n...\n\n...\n...\n...\n", "line 5: one row too many"},
      {".Q..\n.z.Q\nQ...\n..Q.", "line 2: 'z' in '.z.Q' is not a square"},
      {"1 3 O 2\n1 3 0 2", "line 1: 'O' is not a column"},
      {"1 3 0 5", "column 5 is off the board"},
      {"[1,\n4,\n0,\n2]", "line 1: both 0 and 4"},
      {"1 -3 0 2", "'-3' is not a column"},
      {"1.5 3 0 2", "'1.5' is not a column"},
      {"1 4294967299 0 2", "'4294967299' is not a column"},
      {"1,3,,2", "an item is missing"},
      {"b4 d3 2 c1", "'2' in 'b4 d3 2 c1' is not a square"},
      {"a0", "'a0' is not a square"},
      {"a1 A1", "named twice"},
      {"\n[[1,3,0,2],\n[2,0,3,1]", "line 2: a bracket opens here"},
      {"[1,3,0,2)", "not ')'"},
      {"[1,3,,2]", "an item is missing"},
      {"[0, [0]]", "'0' in '[0, [0]]' is not"},
      {"[[0], 0]", "'0' in '[[0], 0]' is not"},
      {"[\".Q..\", \"...Q]", "is not square"},
      {"[[[[[[[[[[0]]]]]]]]]]", "nested more than 8 deep"},
      {std::string("0\n0\n\0", 5), "line 3: a zero byte"},
      {"letting n = 8", "holds no board"},
  };
  for (const auto& bad : cases) check_refusal([&] { boards_in(bad.first); }, bad.second);
}

TEST_CASE("bad CSPLib files are refused by line and cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"letting blocks = [[1,1]]", "do not tell the board's size"},
      {"letting n = 1000001\nletting init = []", "line 1: n must be from 1 to 1000000"},
      {"letting n = 4\nletting blocks = [[1,1],\n[0,1]]",
       "line 3: the pair (0, 1) is off the board of size 4, counting from 1"},
      {"letting n = 4\nletting init = [[1,4]]",
       "(1, 4) is off the board of size 4, counting from 0"},
      {"letting n = 4\nletting init = [[1,2,3]]", "the size and the board disagree"},
      {"n = 4\nn = 5", "line 2: the size and the board disagree"},
      {"n = 4\nnumdiags = 2\ndiags = [[1,1]]", "numdiags must be from 0 to 1"},
      {"n = 4\ndiags = [[7,1]]", "(7, 1) is off the board"},
      {"n = 4\ndiags = [[6,2]]", "direction must be from 0 to 1"},
  };
  for (const auto& bad : cases) check_refusal([&] { puzzle_in(bad.first); }, bad.second);
}

TEST_CASE("a puzzle is one board of a known size") {
  check_refusal([] { puzzle_in("1 3 0 2\n2 0 3 1"); }, "line 2: a second board");
  check_refusal([] { puzzle_in("b4 d5"); }, "give N");
  check_refusal([] { puzzle_in("b4 d5", 4); }, "d5 is off the board of size 4");
  check_refusal([] { puzzle_in("..\n..", 3); }, "size is 2, but N is 3");
  CHECK(puzzle_in("Fixed: []\n.X\n..") == ".X\n..\n");
  check_refusal([] { puzzle_in("[]"); }, "the list is empty");
  check_refusal([] { puzzle_in(std::string(10'003, '.')); }, "the limit for a grid is 10000");
}

TEST_CASE("endless input is refused at a limit") {
  const auto as_boards = [](std::string_view pattern) {
    return [=] { read_boards(endless(pattern), [](const ParsedBoard&) {}); };
  };
  check_refusal(as_boards("["), "nested");
  check_refusal(as_boards("."), "line is too long");
  check_refusal(as_boards("# no "), "line is too long");
  check_refusal(as_boards("7"), "line is too long");
  check_refusal(as_boards("yes\n"), "line 1: 'yes' is not a board");
  check_refusal(as_boards({"\0", 1}), "zero byte");
  check_refusal([] { (void)read_puzzle(endless("0 ")); }, "too many columns");
  check_refusal(as_boards(" "), "line is too long");
  check_refusal(as_boards("no end here "), "line is too long");
  check_refusal(as_boards("n = 8\n"), "is not a board");
  const std::string remark = "# " + std::string(60'000, 'z') + '\n';
  check_refusal([&] { (void)read_puzzle(endless(remark)); }, "the limit is 134217728 bytes");
}

}  // namespace nqueens::test::formats
