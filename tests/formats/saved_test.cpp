// Boards as other programs print them, and text that must not be taken for something else.
#include "tests/formats/helpers.hpp"

namespace nqueens::test::formats {

TEST_CASE("the output of other programs is read") {
  for (const std::string text : {
           "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
           "array([[0, 1, 0, 0],\n  [0, 0, 0, 1],\n  [1, 0, 0, 0],\n  [0, 0, 1, 0]])",
           "0,1,2,3\n0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
           "  [,1] [,2] [,3] [,4]\n[1,] 0 1 0 0\n[2,] 0 0 0 1\n[3,] 1 0 0 0\n[4,] 0 0 1 0",
           "\"\",V1,V2,V3,V4\n1,0,1,0,0\n2,0,0,0,1\n3,1,0,0,0\n4,0,0,1,0",
           "| | | | |\n|-|-|-|-|\n| |Q| | |\n| | | |Q|\n|Q| | | |\n| | |Q| |",
           "┌────┐\n│.♛..│\n│...♛│\n│♛...│\n│..♛.│\n└────┘",
           " _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|",
           "⬜👑⬜⬛\n⬛⬜⬛👑\n👑⬛⬜⬛\n⬛⬜👑⬜",
           "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
           "  1234\n1 .Q..\n2 ...Q\n3 Q...\n4 ..Q.",
           "4 4\n.Q..\n...Q\nQ...\n..Q.",
           "0100\n0001\n1000\n0010",
           "Row 1: 0100\nRow 2: 0001\nRow 3: 1000\nRow 4: 0010",
           "sep=;\n;Q;;\n;;;Q\nQ;;;\n;;Q;",
           "4,,,\n,Q,,\n,,,Q\nQ,,,\n,,Q,",
           "My board,,,\n,,,\n,Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,",
           "q = array1d(1..4, [2, 4, 1, 3]);\n----------\n%%%mzn-stat: nodes=5\nFinished in 9msec",
           "[| 0, 1, 0, 0 |\n 0, 0, 0, 1 |\n 1, 0, 0, 0 |\n 0, 0, 1, 0 |]",
           "Answer: 1\nqueen(1,2) queen(2,4) queen(3,1) queen(4,3)\nSATISFIABLE\n\nModels : 1+",
           "Queens\n\tq[] = {1, 3, 0, 2}\n\nSummary\n\truntime: 0.000 (0.195 ms)",
           "?- queens(4, Qs).\nQs = [2, 4, 1, 3] .",
           "sat\n[Q_3 = 1,\n Q_1 = 2,\n Q_2 = 4,\n Q_4 = 3]",
           "letting q be [2, 4, 1, 3; int(1..4)]",
           "queen[1,2] = 1\nqueen[2,4] = 1\nqueen[3,1] = 1\nqueen[4,3] = 1",
           "{\"n\": 4, \"queens\": [1, 3, 0, 2]}",
           "row,col\n0,1\n1,3\n2,0\n3,2",
           "Row 0: 1\nRow 1: 3\nRow 2: 0\nRow 3: 2",
           "0: 1\n1: 3\n2: 0\n3: 2",
           "Solution 1: 2413",
           "A solution with a queen at (0, 1)\n1 3 0 2",
           "2026-01-02 12:30 started\n1 3 0 2\nreal\t0m0.004s",
       }) {
    CAPTURE(text);
    CHECK(boards_in(text) == std::vector<Solution>{{1, 3, 0, 2}});
    CHECK(puzzle_in(text) == ".Q..\n...Q\nQ...\n..Q.\n");
  }
}

TEST_CASE("a sheet keeps its empty rows and columns") {
  CHECK(puzzle_in("|||\n|Q||\n||X|\n|||") == "....\n.Q..\n..X.\n....\n");
  CHECK(puzzle_in("4;;;;\n3;;;;\n2;;Q;;\n1;;;;\n;a;b;c;d") == "....\n....\n.Q..\n....\n");
  CHECK(puzzle_in(",,,\n,,,\n,,,\n,,,") == "....\n....\n....\n....\n");
}

TEST_CASE("indentation and short lists are not taken for grids") {
  CHECK(puzzle_in("\tX,Q,\n\tQ,X,") == "XQ\nQX\n");
  CHECK(boards_in("[2, 0, 1]\n[2, 1, 0]") == std::vector<Solution>{{2, 0, 1}, {2, 1, 0}});
}

TEST_CASE("what could be a board is not passed over beside a good one") {
  for (const std::string bad : {
           "EEEW\nEEEW\nEEEW\nEEEW\n",
           "eeeQ\neeeQ\neeeQ\n",
           "Solution 2: 2913\n",
           "Solution 2: 1 9 9 2\n",
           "Solution 2: [None, None, 0, 2]\n",
           "2Q1/3Q/Qz/1Q2\n",
           "c3 d2a4 b1\n",
           "c3 d2.a4 b1\n",
           ".5863724\n",
       }) {
    CAPTURE(bad);
    check_refusal([&] { boards_in(bad + "\n1 3 0 2\n"); }, "f, line ");
    check_refusal([&] { boards_in("1 3 0 2\n\n" + bad); }, "f, line ");
  }
}

TEST_CASE("a doubt is named with both readings, and a wrong size with both sizes") {
  const std::pair<std::string, std::string> cases[] = {
      {".Q.o\n...Q\nQ...\n..Q.", "'o' could be a queen or a blocked square: write Q"},
      {"0 Q 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "both 1 and Q could be the queens"},
      {"0 1 0 0\n0 0 0 1\n1 0 0 0", "could be a grid that is not square, or lists of columns"},
      {"n = 8\n(4, 1) (3, 3)", "could count from 0 or from 1"},
      {"(0, 2) (1, 4) (2, 1) (3, 3)", "do not tell the board's size"},
      {"queen(1,2) block(2,2)", "could both be the queens"},
      {"n = 4\nlamps = [(0, 1), (2, 2), (3, 3)]", "could give queens or blocked squares"},
      {"x[1,2] = false\nx[2,4] = true", "only the squares whose value is 1"},
      {",,,\n,,,\n,Q,,\n,,,\n,,,", "its first rows could be padding, or its last"},
      {"10\n12\n5\n3", "column 12 is off the board"},
      {"8\n1 3 0 2", "line 1 states a size of 8, but this board's size is 4"},
      {"8 8\n.Q..\n...Q\nQ...\n..Q.", "states a size of 8"},
      {"A board of 5x5\n1Q2/3Q/Q3/2Q1", "states a size of 5"},
      {"1 3 0 2\nBoard size: 8", "line 2 states a size of 8"},
      {std::string("0\0\n\0", 4), "as UTF-16 with a byte-order mark"},
  };
  for (const auto& bad : cases) check_refusal([&] { puzzle_in(bad.first); }, bad.second);
}

}  // namespace nqueens::test::formats
