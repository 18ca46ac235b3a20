#include "core/dfs/cases.hpp"

#include <algorithm>

#include "core/bits.hpp"

namespace nqueens::dfs {
namespace {

// No symmetry fixes a solution with a queen in a corner. Turn that queen to (0, 0). Reflection in
// the main diagonal then swaps row 1's queen with column 1's: keep the image where row 1's is the
// nearer to the corner.
Case corner_case(int n, int second_column) {
  Problem problem = Problem::plain(n);
  problem.place({0, 0});
  problem.place({1, second_column});
  for (int row = 0; row <= second_column; ++row) problem.block({row, 1});
  return {problem, 8};
}

// Otherwise turn the board so that the top queen, `gap` squares from the left corner, is the border
// queen nearest to a corner. No other border queen may be nearer.
Problem nearest_on_top(int n, int gap) {
  Problem problem = Problem::plain(n);
  problem.place({0, gap});
  for (int near = 0; near < gap; ++near) {
    for (const int line : {near, n - 1 - near}) {
      problem.block({line, 0});
      problem.block({line, n - 1});
      problem.block({n - 1, line});
    }
  }
  return problem;
}

// Three squares tie with the top queen: its images under the turns. A class with queens on some of
// them has several images with a nearest queen on top. Of those we keep one pattern of ties, and
// divide by the number of images that show it.
//
//     . Q . . . .
//     . . . . . R
//         ...
//     L . . . . .
//     . . . . B .
void add_border_cases(int n, int gap, std::vector<Case>& cases) {
  const int far = n - 1 - gap;
  const Square right{gap, n - 1};
  const Square bottom{n - 1, far};
  const Square left{far, 0};
  const Problem base = nearest_on_top(n, gap);
  const auto add = [&](std::initializer_list<Square> queens, std::initializer_list<Square> empty,
                       std::uint32_t weight) {
    Problem problem = base;
    for (const Square square : queens) problem.place(square);
    for (const Square square : empty) problem.block(square);
    cases.push_back({problem, weight});
  };
  add({}, {left, bottom}, 8);
  add({bottom, right}, {left}, 8);
  add({bottom}, {left, right}, 4);
  add({left, bottom, right}, {}, 2);
}

}  // namespace

std::vector<Case> symmetry_cases(const Problem& problem) {
  const int n = problem.n;
  if (n < 4 || !problem.is_plain()) return {{problem, 1}};
  std::vector<Case> cases;
  for (int column = 2; column < n - 1; ++column) cases.push_back(corner_case(n, column));
  for (int gap = 1; gap < n - 1 - gap; ++gap) add_border_cases(n, gap, cases);
  return cases;
}

}  // namespace nqueens::dfs
