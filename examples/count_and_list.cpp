// Three ways to get at the solutions: count them, take a few, or visit them all.
#include <iostream>
#include <nqueens/nqueens.hpp>
#include <ranges>

int main() {
  std::cout << "n = 14 has " << nqueens::count(14) << " solutions\n";

  // The range is lazy, so this does not wait for the 39 billion solutions that follow.
  std::cout << "n = 20 begins with\n";
  for (const nqueens::Solution& columns : nqueens::solutions(20) | std::views::take(2)) {
    for (const int column : columns) std::cout << ' ' << column;
    std::cout << '\n';
  }

  // The search uses every core, but the visits come one at a time, so `in_corner` needs no lock.
  int in_corner = 0;
  nqueens::for_each_solution(10, [&](const nqueens::Solution& columns) {
    if (columns.front() == 0) ++in_corner;
  });
  std::cout << "n = 10 has " << in_corner << " with a queen in the top left corner\n";
}
