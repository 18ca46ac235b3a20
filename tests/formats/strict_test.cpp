// The reader's rule: every square, pair, list and row is used, or the input is refused.
#include "nqueens/solve.hpp"
#include "tests/formats/helpers.hpp"

namespace nqueens::test::formats {
namespace {

const std::vector<Solution> one_board{{1, 3, 0, 2}};
const std::vector<Solution> both_boards{{1, 3, 0, 2}, {2, 0, 3, 1}};
const std::string good_boards[] = {".Q..\n...Q\nQ...\n..Q.\n", "1 3 0 2\n", "b4 d3 a2 c1\n",
                                   "(0,1)\n(1,3)\n(2,0)\n(3,2)\n"};

// Queens on b4 and d5, with e8 and a1 blocked.
const std::string typed_puzzle =
    "....X...\n........\n........\n...Q....\n.Q......\n........\n........\nX.......\n";

std::string lines(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) {
    text.append(part).append(part.ends_with('\n') ? "" : "\n");
  }
  return text;
}

}  // namespace

TEST_CASE("banners, timings and titles are passed over, and counted") {
  for (const std::string title : {
           "N-Queens solver v2.1",
           "N-Queens v2",
           "Queens solver v2",
           "4-queens problem",
           "Solving the 4 queens problem",
           "Solving N=4 ...",
           "clingo version 5.4.0",
           "Reading from queens.lp",
           "Answer: 1",
           "Time         : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)",
           "Models       : 1+",
           "CPU Time     : 0.003s",
           "Solution 0, time = 0.001 s",
           "  conflicts      : 10",
           "  wall time      : 0.01 s",
           "  solutions found: 2",
           "- Model[4-queens problem] features:",
           "\tNodes: 12 (1,234.5 n/s)",
           "\tBuilding time : 0.041s",
           "\truntime:      0.000 (0.195 ms)",
           "\tpeak depth:   3",
           "[2026-01-02 12:30:01,123] INFO starting",
           "2026-01-02T12:30:01Z [main] DEBUG solver - go",
           "2026/01/02 12:30:01 started",
           "[12:30:01] solving",
           "12:30:01",
           "Thu Dec 31 08:19:33 UTC 2026",
           "Jan 2, 2026",
           "[INFO] Running on Intel(R) Core(TM) i7-9700K CPU @ 3.00GHz",
           "CPU: Intel Xeon E5-2690 v4, 8 threads",
           "Apple M1 Pro, x86_64, gcc 12.2, -O3",
           "compiled with g++ -O2 -std=c++17",
           "Explored 1,234,567 nodes in 3 ms",
           "Solutions: 14,200",
           "Total solutions: 2",
           "Found 2 solutions in 0.001 seconds.",
           "Run 1, 8 threads",
           "Solution 1 of 2",
           "=== Solution 1 ===",
           "--- Solution #1 ---",
           "Solution 1 (2 ms)",
           "Solution 1/2:",
           "Elapsed: 00:00:01",
           "real\t0m0.004s",
           "0.00user 0.00system 0:00.00elapsed 100%CPU (0avgtext+0avgdata 3456maxresident)k",
           "[1/4] Building",
           "[ 50%] done",
           "Progress: 50 % done",
           "$ ./queens 4",
           "> python queens.py",
           ">>> solve(4)",
           "In [1]: solve(4)",
           "Out[1]:",
           "Legend: Q = queen, . = empty",
           "Q = queen, X = blocked",
           "Enter the number of queens: 4",
           "Enter board size: 4",
           "Enter N: 4",
           "Number of solutions for N = 4 is 2",
           "Board (4x4):",
           "No two queens attack each other.",
           "One queen per row and column",
           "Status: OPTIMAL",
           "Objective value: 4.0",
           "Iterations: 1234",
           "Generation 12: best fitness = 6",
           "Generation 12, fitness 6, 0 conflicts",
           "seed=42 steps=17 restarts=0",
           "t = 0.5",
           "memory size: 12 MB",
           "size: 1024 KB",
           "Done.",
           "OK",
           "true.",
           "Yes",
           "*** DONE ***",
           "Press any key to continue . . .",
           "Process finished with exit code 0",
           "sse2 avx2 sse3 supported",
           "Thread 0: 3 solutions",
           "thread0: 3",
           "Backtracks: 4; steps: 26",
           "s SATISFIABLE",
           "Version 1.2.3 (build 45)",
           "(1) first try",
           "1. Backtracking",
           "Время: 3 мс",
           "Solution found in 12 steps:",
           "The solution is:",
           "Result:",
           "Nauck's puzzle (1850)",
           "Test #1: passed",
           "Case #1:",
           "Time taken: 1.2e-05",
           "count = 2",
           "{\"status\": \"ok\", \"elapsed\": 0.01}",
           "L1 cache 32K, L2 1M, L3 32M",
       }) {
    CAPTURE(title);
    for (const std::string& board : good_boards) {
      CHECK(boards_in(lines({title, board, title})) == one_board);
    }
  }
  CHECK(read_boards(bytes_in("Solver\n\n# a\nn = 4\n1 3 0 2\n---\nDone"),
                    [](const ParsedBoard&) {}) == 2);
}

TEST_CASE("a board is found among labels, numbers and keys") {
  for (const std::string text : {
           "Solution: 1 3 0 2",
           "Solution #1: [1, 3, 0, 2]",
           "Solution # 1: 1 3 0 2",
           "Solution 1. 2 4 1 3",
           "1. 2 4 1 3",
           "1) 2 4 1 3",
           "1: 2 4 1 3",
           "(1) 2 4 1 3",
           "[1] 2 4 1 3",
           "     1\t2 4 1 3",
           "1: 2413",
           "Solution: 2413",
           "Solution #1: 2413",
           "The solution is [1, 3, 0, 2].",
           "The solution is 1 3 0 2.",
           "1 3 0 2 (found in 3 ms)",
           "[1, 3, 0, 2] found in 3 ms",
           "n=4: 1 3 0 2",
           "n=4 2 4 1 3",
           "N = 4, solution = (1, 3, 0, 2), time = 0.1",
           "2026-01-02 12:30:01,123 INFO solution [1, 3, 0, 2]",
           "{\"size\": 4, \"solution\": [1, 3, 0, 2], \"time\": 0.1}",
           "{\"solution\": [1, 3, 0, 2], \"n\": 4}",
           "{\"solutions\": [[1, 3, 0, 2]], \"errors\": []}",
           ("[{\"row\": 0, \"col\": 1}, {\"row\": 1, \"col\": 3}, {\"row\": 2, \"col\": 0}, "
            "{\"row\": 3, \"col\": 2}]"),
           ("[\n{\"col\": 1, \"row\": 0},\n{\"col\": 3, \"row\": 1},\n{\"col\": 0, \"row\": "
            "2},\n{\"col\": 2, \"row\": 3}\n]"),
           ("[{\"x\": 1, \"y\": 0}, {\"x\": 3, \"y\": 1}, {\"x\": 0, \"y\": 2}, {\"x\": 2, \"y\": "
            "3}]"),
           "{0: 1, 1: 3, 2: 0, 3: 2}",
           "{\n\"0\": 1,\n\"1\": 3,\n\"2\": 0,\n\"3\": 2\n}",
           "{'Q1': 2, 'Q2': 4, 'Q3': 1, 'Q4': 3}",
           "Solution: Q_0=1, Q_1=3, Q_2=0, Q_3=2,",
           "x0=1 x1=3 x2=0 x3=2",
           ("Queen 1 is located at (0,1)\nQueen 2 is located at (1,3)\nQueen 3 is located at "
            "(2,0)\nQueen 4 is located at (3,2)"),
           ("Queen 1: row 0, column 1\nQueen 2: row 1, column 3\nQueen 3: row 2, column 0\nQueen "
            "4: row 3, column 2"),
           "Queen 1 at b4\nQueen 2 at d3\nQueen 3 at a2\nQueen 4 at c1",
           "Row 0 -> Column 1\nRow 1 -> Column 3\nRow 2 -> Column 0\nRow 3 -> Column 2",
           "0 -> 1\n1 -> 3\n2 -> 0\n3 -> 2",
           "0,1 1,3 2,0 3,2",
           "0 1; 1 3; 2 0; 3 2",
           "col,row\n1,0\n3,1\n0,2\n2,3",
           "1\n3\n0\n2",
           "2\n\n4\n\n1\n\n3",
           "n = 4\n2\n4\n1\n3",
           "column\n1\n3\n0\n2",
           "1\n2 4 1 3",
           "b4\nd3\na2\nc1",
           "- b4\n- d3\n- a2\n- c1",
           "queens:\n  - [0, 1]\n  - [1, 3]\n  - [2, 0]\n  - [3, 2]",
           "Best solution found: b4 d3 a2 c1",
           "Fixed queens: b4\n.Q..\n...Q\nQ...\n..Q.",
           "[1. 3. 0. 2.]",
           "[array([1, 3, 0, 2])]",
           "array([1, 3, 0, 2], dtype=int32)",
           "tensor([[0, 1, 0, 0],\n [0, 0, 0, 1],\n [1, 0, 0, 0],\n [0, 0, 1, 0]])",
           "[['.' 'Q' '.' '.']\n ['.' '.' '.' 'Q']\n ['Q' '.' '.' '.']\n ['.' '.' 'Q' '.']]",
           ("[' ', 'Q', ' ', ' ']\n[' ', ' ', ' ', 'Q']\n['Q', ' ', ' ', ' ']\n[' ', ' ', 'Q', ' "
            "']"),
           "[ , Q,  ,  ]\n[ ,  ,  , Q]\n[Q,  ,  ,  ]\n[ ,  , Q,  ]",
           ("[False, True, False, False]\n[False, False, False, True]\n[True, False, False, "
            "False]\n[False, False, True, False]"),
           "[\". Q . .\", \". . . Q\", \"Q . . .\", \". . Q .\"]",
           "[\"0100\", \"0001\", \"1000\", \"0010\"]",
           "[.Q.., ...Q, Q..., ..Q.]",
           "[.Q..]\n[...Q]\n[Q...]\n[..Q.]",
           "Row 0: [0, 1, 0, 0]\nRow 1: [0, 0, 0, 1]\nRow 2: [1, 0, 0, 0]\nRow 3: [0, 0, 1, 0]",
           "[0, 'Q', 0, 0]\n[0, 0, 0, 'Q']\n['Q', 0, 0, 0]\n[0, 0, 'Q', 0]",
           ("[\n[\n0,\n1,\n0,\n0\n],\n[\n0,\n0,\n0,\n1\n],\n[\n1,\n0,\n0,\n0\n],\n[\n0,\n0,\n1,"
            "\n0\n]\n]"),
           ("[\n[\n\".\",\n\"Q\",\n\".\",\n\".\"\n],\n[\n\".\",\n\".\",\n\".\",\n\"Q\"\n],\n["
            "\n\"Q\",\n\".\",\n\".\",\n\".\"\n],\n[\n\".\",\n\".\",\n\"Q\",\n\".\"\n]\n]"),
           "[\n[\n0,\n1\n],\n[\n1,\n3\n],\n[\n2,\n0\n],\n[\n3,\n2\n]\n]",
           "{{0,1,0,0},{0,0,0,1},{1,0,0,0},{0,0,1,0}}",
           "((0 1) (1 3) (2 0) (3 2))",
           "(2 4 1 3)",
           "  a b c d\n4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 . . Q . 1\n  a b c d",
           ("|   | a | b | c | d |\n|---|---|---|---|---|\n| 4 |   | Q |   |   |\n| 3 |   |   |   "
            "| Q |\n| 2 | Q |   |   |   |\n| 1 |   |   | Q |   |"),
           "| | | | |\n|---|---|---|---|\n| |Q| | |\n| | | |Q|\n|Q| | | |\n| | |Q| |",
           ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0",
           "   0  1  2  3\n0  0  1  0  0\n1  0  0  0  1\n2  1  0  0  0\n3  0  0  1  0",
           "Q1,Q2,Q3,Q4\n2,4,1,3",
           ",Q,,\n,,,Q\nQ,,,\n \n,,Q,",
           ",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,",
           "0,1,0,0,\n0,0,0,1,\n1,0,0,0,\n0,0,1,0,",
           ",1,,\n,,,1\n1,,,\n,,1,",
           "1,3,0,2,,,\n,,,,,,",
           "0 1 0 0\n\n0 0 0 1\n\n1 0 0 0\n\n0 0 1 0",
           "4\n0100\n0001\n1000\n0010\n1",
           "1 3 0 2\n1",
           "# Q # .\n. # . Q\nQ . # .\n. # Q #",
           "4 x 4\n1 3 0 2",
           "size,4\n1,3,0,2",
           "Board size 4\n1 3 0 2",
           "FEN: 1Q2/3Q/Q3/2Q1 w - - 0 1",
           "x[1][2] = 1\nx[2][4] = 1\nx[3][1] = 1\nx[4][3] = 1",
           "board[0] = 1\nboard[1] = 3\nboard[2] = 0\nboard[3] = 2",
           "q[] = {1, 3,\n 0, 2}",
           "row(1) row(2) queen(1,2) queen(2,4) queen(3,1) queen(4,3)",
           "b4 d3\na2 c1",
       }) {
    CAPTURE(text);
    CHECK(boards_in(text) == one_board);
  }
}

TEST_CASE("a bad board or a stray square beside good boards is never valid") {
  for (const std::string bad : {
           "Best solution found [1, 3, -1, -1]",
           "Solution found: 1 3",
           "Solution found: 1 3 0",
           "Attempt 5 gave 0 0 0 0",
           "Attempt 5 gave [0, 0, 0, 0] after 3 steps",
           "Attempt 5 gave (0, 1, 2, 3)",
           "Then the solver printed 0 1 2 3 and stopped",
           "the board 1 3 ? ? is partial",
           "Result: 1 3 None None",
           "Result: [1, 3, zero, 2]",
           "Result: 1 3 zero 2",
           "1 3 zero 2",
           "Solution 2: 0000",
           "Solution 2: 1-3-0-0",
           "[np.int64(0), np.int64(0), np.int64(0), np.int64(0)]",
           "{0: np.int64(0), 1: np.int64(0), 2: np.int64(0), 3: np.int64(0)}",
           "[tensor(0), tensor(0), tensor(0), tensor(0)]",
           "[[np.True_, np.False_, np.False_], [np.True_, np.False_, np.False_]]",
           "got [np.int32(1), np.int32(3), np.int32(-1), np.int32(-1)]",
           "Solution: 5z 0 2 4 1 3",
           "final answer was a4 b4 c4 d4",
           "final answer was a4 b4",
           "also b2",
           "also `b2`!",
           "**b2**",
           "Qb2",
           "a1-h8",
           "see (2, 2) too",
           "see 2,2 too",
           "row 2 is wrong",
           "Board: Q... Q... Q... Q...",
           "Board: Q . . .",
           "bad board Q3/Q3/Q3/Q3 found",
           "bad board [\"Q...\",\"Q...\",\"Q...\",\"Q...\"] found",
           "bad [[1,0,0,0],[1,0,0,0],[1,0,0,0],[1,0,0,0]] found",
           "{\"solution\": [0, 0, 0, 0], \"ok\": false}",
           "[None, None, None, None]",
           "Solution: [None, None, None, None]",
           "Solution: [-1, -1, -1, -1]",
           "Solution: -1 -1 -1 -1",
           "Solution: [1.5, 3.5, 0.5, 2.5]",
           "0 0",
           "1 3",
           "3",
           "....",
           "Q...",
           "blocked: b4",
           "n = 8",
           ",0,2,4,1,3",
           "[[1,3,0,2],[]]",
           "[[1,3,0,2],",
           "0 2 4 1 3 5z",
           "0,2,4,1,3,#N/A",
           "{\"solutions\": [[1,3,0,2], []]}",
           "['empty','queen','empty','empty']",
           "best = 0;0;0;0",
           "best\t0\t0\t0\t0",
           "best | 0 | 0 | 0 | 0 |",
           "step 3 -> 0 0 1 1",
           "So?ution: 2413",
           "Solution: 24?3",
           "Solution 2: 000000000000",
           "```0 0 0 0```",
           "0、0、0、0",
       }) {
    CAPTURE(bad);
    for (const std::string& good : good_boards) {
      CHECK(!is_valid(lines({bad, good})));
      CHECK(!is_valid(lines({good, bad})));
      CHECK(!is_valid(lines({good, "", bad, "", good})));
    }
  }
  CHECK(!is_valid("Solution found: 0 4 7 5 2 6 1 3\nSolution found: 0"));
  CHECK(!is_valid("Solution 1: [1, 3, 0, 2]\nSolution 2: []"));
  CHECK(!is_valid("0\n0\n0\n0\n0\n0"));
  CHECK(!is_valid("1 1 3 0 2"));
  CHECK(!is_valid("Solution 1: 2413\nSolution 2: 2 13"));
  CHECK(!is_valid("Fixed queens: a4\n1 3 0 2"));
  CHECK(!is_valid("1. 2413"));
  CHECK(!is_valid("Solution: 241\nTime: 3\nSolution: 3142"));
  CHECK(!is_valid("Solution: 3142\nLösung: 2213"));
  CHECK(!is_valid("Found 2213.\n3142"));
  CHECK(is_valid("Nodes: 2213\n1 3 0 2"));
  for (const std::string bad : {"Board: 2213", "Final board 2213", "got 1-3-0-0"}) {
    CAPTURE(bad);
    CHECK(!is_valid(lines({bad, "1 3 0 2"})));
    CHECK(!is_valid(lines({"1 3 0 2", bad, "0 2 4 1 3"})));
  }
  CHECK(is_valid("Run of 2026-12-31\n1 3 0 2"));
}

TEST_CASE("a list of NumPy's numbers is read as Python prints it") {
  CHECK(boards_in("[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]") ==
        std::vector<Solution>{{1, 3, 0, 2}});
  CHECK(boards_in("found (np.uint8(2), np.uint8(0), 3, 1)") == std::vector<Solution>{{2, 0, 3, 1}});
  CHECK(boards_in("1.0,3.0,0.0,2.0\n[np.float64(2.0), 0.0, 3.0, 1.0]") == both_boards);
  const Solution large = find_solution(20'000).value();  // its line is read a piece at a time
  std::string line;
  for (const int column : large) line += ", np.int64(" + std::to_string(column) + ")";
  CHECK(boards_in("[" + line.substr(2) + "]") == std::vector<Solution>{large});
  CHECK(puzzle_in("n = 3\nqueens: [(np.int64(0), np.int64(1))]") == ".Q.\n...\n...\n");
}

TEST_CASE("valid needs a board, or a bare []") {
  CHECK(boards_in("[]").empty());
  CHECK(boards_in("n = 2\n[]\n").empty());
  for (const char* text :
       {R"({"solutions": [], "error": "crashed"})", "Output: []", "Failed\n[]"}) {
    check_refusal([&] { boards_in(text); }, "f, line 1: ");
  }
}

TEST_CASE("a stated size is obeyed") {
  for (const std::string size : {"n = 8", "N: 8", "size 8", "8x8", "8-queens", "8 queens",
                                 "Board size: 8", "Number of queens: 8", R"({"boardSize": 8})",
                                 R"("dimension": 8,)", "shape: (8, 8)", "a,b,c,d,e,f,g,h"}) {
    CAPTURE(size);
    check_refusal([&] { boards_in(size + "\n1 3 0 2"); }, "states a size of 8");
    CHECK(parse_board(size + "\nb4 d5").size() == 8);
  }
  check_refusal([] { boards_in(R"({"size": 8, "solution": [1, 3, 0, 2]})"); },
                "states a size of 8");
  check_refusal([] { boards_in(R"({"solution": [1, 3, 0, 2], "size": 8})"); },
                "states a size of 8");
}

TEST_CASE("solutions may each follow their number") {
  for (const std::string text :
       {"No.  Queens\n\n 1   2 4 1 3\n 2   3 1 4 2", "     1\t1 3 0 2\n     2\t2 0 3 1",
        ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1", "1\n1 3 0 2\n2\n2 0 3 1\n2", "1\n3\n0\n2\n\n2\n0\n3\n1",
        "2413\n3142"}) {
    CAPTURE(text);
    CHECK(boards_in(text) == both_boards);
  }
}

TEST_CASE("a notation settles what bare numbers mean") {
  const auto read_as = [](const char* name, std::string_view text) {
    return boards_in(text, 100, notation_named(name));
  };
  CHECK(read_as("numbered", "7 1 3 0 2\n3 2 0 3 1") == both_boards);
  CHECK(read_as("pairs", "0 1 1 3 2 0 3 2") == one_board);
  CHECK(read_as("columns", "0 1 0 0\n0 0 0 1") ==
        std::vector<Solution>{{0, 1, 0, 0}, {0, 0, 0, 1}});
  CHECK(read_as("grid", "0 1\n1 0") == std::vector<Solution>{{1, 0}});
  check_refusal([] { boards_in("4\n2\n4\n1\n3"); }, "--notation column-per-line");
  CHECK(read_as("column-per-line", "4\n2\n4\n1\n3") == std::vector<Solution>{{4, 2, 4, 1, 3}});
  CHECK(puzzle_in("(1, 2)", 3, Notation::pairs_from_0) == "...\n..Q\n...\n");
  CHECK(puzzle_in("(1, 2)", 3, Notation::pairs_from_1) == ".Q.\n...\n...\n");
  check_refusal([] { (void)notation_named("chess"); }, "expected grid, columns");
}

TEST_CASE("a puzzle is read as people type it") {
  for (const std::string text : {
           "queens: b4 d5\nblocked: e8 a1",
           "queens:\nb4 d5\nblocked:\ne8 a1",
           "Queens\nb4\nd5\n\nBlocked\ne8\na1",
           "blocked: e8, a1\nqueens: b4, d5",
           "b4 d5\nblocked: e8 a1",
           "queens: b4 d5, blocked: e8 a1",
           "queens: b4 d5 blocked: e8 a1",
           "queens = b4,d5; blocked = e8,a1",
           "Fixed queens: B4 and D5.\nBlocked squares: E8 and A1.",
           "Queen at b4\nQueen at d5\ne8 is blocked\na1 is blocked",
           "{\"queens\": [\"b4\", \"d5\"], \"blocked\": [\"e8\", \"a1\"]}",
           ("{\n \"name\": \"x\",\n \"queens\": [\n  \"b4\",\n  \"d5\"\n ],\n \"blocked\": [\n  "
            "\"e8\",\n  \"a1\"\n ]\n}"),
           "{\"queens\": [[4,1],[3,3]], \"blocked\": [[0,4],[7,0]]}",
           "{\n\"blocked\": [\n[0,4],\n[7,0]\n],\n\"queens\": [\n[4,1],\n[3,3]\n]\n}",
           "queens:\n  - b4\n  - d5\nblocked:\n  - e8\n  - a1",
           "queens: (4,1) (3,3)\nblocked: (0,4) (7,0)",
           "queens:\n4 1\n3 3\nblocked:\n0 4\n7 0",
           "queens:\nrow,col\n4,1\n3,3\nblocked_row,blocked_col\n0,4\n7,0",
           "col,row\nqueens:\n1,4\n3,3\nblocked:\n4,0\n0,7",
           "type,row,col\nqueen,4,1\nqueen,3,3\nblocked,0,4\nblocked,7,0",
           "row,col,type\n4,1,queen\n3,3,queen\n0,4,blocked\n7,0,blocked",
           "queens,b4,d5\nblocked,e8,a1",
           "sep=,\n4,1\n3,3\nblocked:\n0,4\n7,0",
           "queens: b4,\n d5\nblocked: e8,\n a1",
           "queens: b4\n d5\nblocked: e8\n a1",
           "blocked: e8\n a1\nqueens: b4 d5",
           "My puzzle\n# remark\nb4\n# other\nd5\nblocked:\n\ne8 a1\nGood luck!",
           "Blocked queens puzzle\nqueens: b4 d5\nblocked: e8 a1",
           ("blocked: e8 "
            "a1\n........\n........\n........\n...Q....\n.Q......\n........\n........\n........"),
           ("....X...\n........\n........\n........\n........\n........\n........\nX......."
            "\nQueens: b4 d5"),
           "queen(4,1). queen(3,3).\nblocked(0,4). blocked(7,0).",
           "letting init = [[4,1],[3,3]]\nletting blocks = [[1,5],\n[8,1]]",
           "queens: b4\nblocked: e8\nqueens: d5\nblocked: a1",
           "Queens (2): b4 d5\nBlocked (2): e8 a1",
           "QUEENS: b4 d5\nBLOCKED: e8 a1\n",
       }) {
    CAPTURE(text);
    CHECK(puzzle_in("n = 8\n" + text) == typed_puzzle);
  }
  CHECK(puzzle_in("Q = queen, X = blocked\nQ.\n.X") == "Q.\n.X\n");
  CHECK(puzzle_in("n = 2\nc,r\n1,0") == ".Q\n..\n");
  CHECK(puzzle_in("n = 2\nqueens:\nblocked: none") == "..\n..\n");
  CHECK(puzzle_in("0000\nX100\n0000\n0000") == "....\nXQ..\n....\n....\n");
}

TEST_CASE("a puzzle in unclear words is read as it was meant, or refused") {
  for (
      const std::string text : {
          "blocked: e8 a1\nb4 d5",
          "b4 d5\nlamps:\ne8 a1",
          "b4 d5\nKeep off\ne8 a1",
          "b4 d5\nnot e8\nnot a1",
          "b4 d5\nno queen on e8 or a1",
          "b4 d5\ne8 a1 (blocked)",
          "b4 d5\ne8: blocked\na1: blocked",
          "b4: queen, d5: queen, e8: blocked, a1: blocked",
          "b4 d5\ne8 a1\nThe last two are blocked",
          "b4 d5\n## Blocked\ne8 a1",
          "b4 d5\nX: e8 a1",
          "b4 d5\nx e8 a1",
          "b4 d5\n!e8 !a1",
          "b4 d5\n-e8 -a1",
          "b4 d5\nblocked: e-8 a-1",
          "b4 d5\nblocked: e 8, a 1",
          "b4 d5\nblocked: 4 56",
          "b4 d5\nblocked: 4",
          "b4 d5\nblocked: top row",
          "b4 d5\nblocked: e8 a9",
          "b4 d5\nblocked e8 a1 queens",
          "b4 d5 blocked e8 a1",
          "e8 a1 blocked, b4 d5",
          "b4 (queen) d5 (queen) e8 (blocked) a1 (blocked)",
          "b4 d5\nblocked:\n(see the picture)\ne8 a1",
          "blocked:\ne8 a1\n\nb4 d5",
          "b4 d5\nrow 0 is blocked",
          "b4 d5\nthe corners are blocked",
          "the corners are blocked\nb4 d5",
          "x,y\n1,4\n3,3\nblocked:\n4,0\n0,7",
          "queens: (1,4) (3,3)\nblocked: (4,0) (0,7)\npairs are column, row",
          "Pairs give the column first\nqueens: (1,4) (3,3)\nblocked: (4,0) (0,7)",
          "{\"order\": \"col,row\", \"queens\": [[1,4],[3,3]], \"blocked\": [[4,0],[0,7]]}",
          "{\"queens\": [[1,4],[3,3]], \"blocked\": [[4,0],[0,7]], \"order\": \"col,row\"}",
          "# col,row\n1,4\n3,3\nblocked:\n4,0\n0,7",
          "queens (col,row): (1,4) (3,3)\nblocked (col,row): (4,0) (0,7)",
          ("[{\"row\":4,\"col\":1,\"type\":\"queen\"},{\"row\":3,\"col\":3,\"type\":\"queen\"},{"
           "\"row\":0,\"col\":4,\"type\":\"blocked\"},{\"row\":7,\"col\":0,\"type\":\"blocked\"}]"),
          ("[{\"row\":4,\"col\":1,\"blocked\":false},{\"row\":3,\"col\":3,\"blocked\":false},{"
           "\"row\":0,\"col\":4,\"blocked\":true},{\"row\":7,\"col\":0,\"blocked\":true}]"),
          ("[{\"type\":\"queen\",\"row\":4,\"col\":1},{\"type\":\"queen\",\"row\":3,\"col\":3},{"
           "\"type\":\"blocked\",\"row\":0,\"col\":4},{\"type\":\"blocked\",\"row\":7,\"col\":0}]"),
          "row,col,blocked\n4,1,0\n3,3,0\n0,4,1\n7,0,1",
          "b4 d5\nGesperrt: e8 a1",
          "b4 d5\nЗапрещено: e8 a1",
          "b4 d5\nЗапрещено:\ne8 a1",
          "Запрещено:\ne8 a1\nqueens: b4 d5",
          "Q b4\nQ d5\nX e8\nX a1",
          "Qb4 Qd5 Xe8 Xa1",
          "♛ b4 d5\n❌ e8 a1",
          "b4 d5 / e8 a1",
          "blocked: (0,4) (7,0)\nqueens:\n4,1\n3,N/A",
          "blocked: (0,4) (7,0)\nqueens:\n4,1\nNaN,3",
          "blocked: (0,4) (7,0)\nqueens:\n4,1\n3,unknown",
          "queens: b4 d5\ndiags: [[0,1]]",
          "queens: b4 d5\nblocked: e8 # and\na1",
          "8 2\n4 2\n5 4",
          "blocked:\ne8 a1\npositions: b4 d5",
          "blocked:\ne8 a1\nboard:\nb4 d5",
          "Gesperrt\ne8 a1\nqueens: b4 d5",
          "queens: b4 d5\ne8 a1, status: closed",
          "Rows count from the bottom\nqueens: (3,1) (4,3)\nblocked: (7,4) (0,0)",
      }) {
    CAPTURE(text);
    try {
      const std::string read = puzzle_in("n = 8\n" + text);
      CHECK(read == typed_puzzle);
    } catch (const std::invalid_argument& refusal) {
      CHECK(std::string_view(refusal.what()).starts_with("f, line "));
    }
  }
}

TEST_CASE("a sheet that may have lost its empty last row is refused") {
  check_refusal([] { puzzle_in(",Q,,\n,,,\n,,X,"); }, "is not square");
  CHECK(puzzle_in(",Q,,\n,,,\n,,X,", 3) == ".Q.\n...\n..X\n");
}

TEST_CASE("an encoding that ICU detects but cannot decode is bad input") {
  check_refusal([] { boards_in("\xdd\x73\x66\x73 1 3 0 2"); }, "f has an encoding");
}

}  // namespace nqueens::test::formats
