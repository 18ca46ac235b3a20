#include "tests/support/boards.hpp"

#include <cstdlib>

#include "core/bits.hpp"
#include "core/solve/random.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::test {
namespace {

void extend(const Problem& problem, Solution& queens, std::vector<Solution>& found) {
  const int row = static_cast<int>(queens.size());
  if (row == problem.n) return found.push_back(queens);
  for (int column = 0; column < problem.n; ++column) {
    bool safe = has_bit(problem.allowed[row], column);
    for (int above = 0; safe && above < row; ++above) {
      safe = queens[above] != column && std::abs(queens[above] - column) != row - above;
    }
    if (!safe) continue;
    queens.push_back(column);
    extend(problem, queens, found);
    queens.pop_back();
  }
}

}  // namespace

std::vector<Solution> naive_solutions(const Problem& problem) {
  std::vector<Solution> found;
  Solution queens;
  extend(problem, queens, found);
  return found;
}

Problem random_problem(int n, unsigned percent_blocked, std::mt19937& random) {
  Problem problem = Problem::plain(n);
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      if (random() % 100 < percent_blocked) problem.block({row, column});
    }
  }
  return problem;
}

Board with_empty_rows(int n, int empty, std::uint64_t seed) {
  const Solution hidden = random_solution(n, seed).value();
  SeededRandom random(seed, 1);
  Board board(n);
  for (int row = 0; row < n; ++row) {
    if (random.below(n - row) < empty) {
      --empty;
    } else {
      board.place({row, hidden[row]});
    }
  }
  return board;
}

Board ramp(int n, int open_rows, std::uint64_t seed) {
  const Solution hidden = random_solution(n, seed).value();
  SeededRandom random(seed, 2);
  Board board(n);
  for (int row = open_rows; row < n; ++row) {
    const int other = random.below(n);
    for (int column = 0; column < n; ++column) {
      if (column != hidden[row] && column != other) board.block({row, column});
    }
  }
  return board;
}

Count sum_of_tasks(const Plan& plan, const WorkerSettings& settings) {
  const auto worker = plan.make_worker(settings);
  Count total;
  for (TaskId task = 0; task < plan.task_count(); ++task) total += worker->run(task, {});
  return total;
}

}  // namespace nqueens::test
