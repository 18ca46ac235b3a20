// Reads Nauck's puzzle of 1850, completes it, and then makes it easier.
#include <iostream>
#include <nqueens/formats.hpp>
#include <nqueens/nqueens.hpp>

int main() {
  nqueens::Board puzzle = nqueens::parse_board("n = 8\nqueens: b4 d5");
  std::cout << puzzle << "has " << nqueens::count(puzzle) << " completions:\n";

  for (const nqueens::Solution& columns : nqueens::solutions(puzzle)) {
    for (int row = 0; row < puzzle.size(); ++row) {
      std::cout << ' ' << nqueens::square_name({row, columns[row]}, puzzle.size());
    }
    std::cout << '\n';
  }

  puzzle.remove({.row = 3, .column = 3});
  std::cout << "without d5 it has " << nqueens::count(puzzle) << '\n';
}
