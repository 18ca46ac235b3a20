#include "nqueens/board.hpp"

#include <doctest/doctest.h>

#include <random>
#include <sstream>
#include <stdexcept>
#include <string>

namespace nqueens {
namespace {

std::string printed(const Board& board) {
  std::ostringstream text;
  text << board;
  return text.str();
}

Board with_random_marks(int n, std::mt19937& random) {
  Board board(n);
  for (auto marks = random() % (4 * n); marks > 0; --marks) {
    const Square square{static_cast<int>(random() % n), static_cast<int>(random() % n)};
    const auto kind = random() % 3;
    if (kind == 0) board.block(square);
    if (kind != 0) board.block_diagonal(square, kind == 1 ? Slope::rising : Slope::falling);
  }
  return board;
}

TEST_CASE("a board prints as rows of Q, X and dots") {
  Board board(4);
  board.place({3, 2}).place({0, 1}).block({0, 3}).block_diagonal({2, 0}, Slope::falling);
  CHECK(printed(board) == ".Q.X\n....\nX...\n.XQ.\n");
  CHECK(printed(Board(0)).empty());
}

TEST_CASE("removing a queen leaves the other queens in order, and the blocked squares") {
  for (const int n : {8, 200}) {
    Board board(n);
    board.place({5, 5}).place({3, 3}).place({3, 3}).place({0, n - 1}).block({3, 3});
    board.remove({3, 3}).remove({3, 3}).remove({5, 6});
    CHECK(board.queens() == std::vector<Square>{{5, 5}, {0, n - 1}});
    CHECK(board == Board(n).block({3, 3}).place({0, n - 1}).place({5, 5}));
    CHECK(Board(n).place({1, 1}).remove({1, 1}).is_plain());
    CHECK(board.place({3, 3}).queens().size() == 3);
    CHECK_THROWS_AS(board.remove({0, n}), std::invalid_argument);
  }
}

TEST_CASE("a blocked diagonal is kept as a diagonal at every size") {
  for (const int n : {4, 64, 65, max_board_size}) {
    const Board board = Board(n).block_diagonal({1, 1}, Slope::rising).block({3, 3});
    CHECK(board.blocked_diagonals() ==
          std::vector<std::pair<Square, Slope>>{{{0, 2}, Slope::rising}});
    CHECK(board.blocked_squares() == std::vector<Square>{{3, 3}});
    CHECK(board.is_blocked({2, 0}));
    if (n <= Board::max_size) CHECK((board.allowed(1) & 15U) == 0b1101U);
  }
}

TEST_CASE("boards are equal exactly when they print alike") {
  std::mt19937 random(1);
  int equal = 0;
  for (int round = 0; round < 3000; ++round) {
    const int n = 1 + round % 6;
    const Board board = with_random_marks(n, random);
    const Board other = with_random_marks(n, random);
    REQUIRE((board == other) == (printed(board) == printed(other)));
    equal += board == other && n > 2 ? 1 : 0;

    Board by_squares(n);
    for (int i = 0; i < n * n; ++i) {
      if (board.is_blocked({i / n, i % n})) by_squares.block({i / n, i % n});
    }
    REQUIRE(board == by_squares);
    REQUIRE(by_squares == board);
  }
  CHECK(equal > 0);
  CHECK(Board(3) != Board(4));
  CHECK(Board(3).place({0, 0}) != Board(3).block({0, 0}));
}

TEST_CASE("comparing boards does not look at every square") {
  const int n = 100'000;
  Board rising(n);
  Board falling(n);
  for (int i = 0; i < n; ++i) {
    rising.block_diagonal({0, i}, Slope::rising).block_diagonal({n - 1, i}, Slope::rising);
    falling.block_diagonal({0, i}, Slope::falling).block_diagonal({n - 1, i}, Slope::falling);
  }
  const bool are_equal = rising == falling;  // a failed CHECK of boards would print them
  CHECK(are_equal);
}

}  // namespace
}  // namespace nqueens
