#include "parallel/answers/solution_set.hpp"

#include <algorithm>
#include <bit>

#include "core/bits.hpp"
#include "core/engines.hpp"
#include "core/puzzle/matching.hpp"
#include "nqueens/solve.hpp"
#include "parallel/count/counting.hpp"

namespace nqueens {

bool solves_board(std::span<const int> columns, const Board& board) {
  if (std::ssize(columns) != board.size() || !is_solution(columns)) return false;
  if (board.is_plain()) return true;
  for (int row = 0; row < board.size(); ++row) {
    if (board.is_blocked({row, columns[row]})) return false;
  }
  return std::ranges::all_of(board.queens(),
                             [&](Square queen) { return columns[queen.row] == queen.column; });
}

SolutionSet::SolutionSet(const Board& board, Call& call)
    : board_(board), call_(call), whole_(Grid::of(Problem::from(board))) {
  if (!board.is_plain()) whole_ = narrowed_by_matching(whole_, call.stop());
}

Count SolutionSet::count(const Grid& part, Stage stage, double until) {
  throw_if_stopped(call_.stop());
  if (part.has_dead_row()) return 0;
  return count_part(part.problem(board_.size()), call_, stage, until);
}

double SolutionSet::seconds_to_count(const Grid& part) const {
  return make_plan(part.problem(board_.size()), call_.options().engine, {.stop = call_.stop()})
      ->total_cost();
}

bool SolutionSet::list(const Grid& part, bool unique, const BatchEncoder& encode,
                       const BatchConsumer& consume) {
  if (board_.size() == part.size()) {
    return list_in_order(part.problem(board_.size()), unique, encode, consume, call_);
  }
  // A board at a time, since the picture of one may take 100 MB.
  return list_choices(part, [&](const Batch& choices, const std::string& /*text*/) {
    for (std::size_t i = 0; i < choices.size; ++i) {
      throw_if_stopped(call_.stop());
      const Batch one{static_cast<std::size_t>(board_.size()), 1, filled(choices[i])};
      if (!consume(one, encode ? encode(one) : "")) return false;
    }
    return true;
  });
}

bool SolutionSet::list_choices(const Grid& part, const BatchConsumer& consume) {
  return list_in_order(part.problem(board_.size()), false, {}, consume, call_);
}

Solution SolutionSet::filled(std::span<const int> choices) const {
  return fill_board(board_, whole_.rows, whole_.columns, choices);
}

GridChoices SolutionSet::choices_of(std::span<const int> solution) const {
  GridChoices choices;
  for (const int row : whole_.rows) {
    const auto column = std::ranges::lower_bound(whole_.columns, solution[row]);
    choices.push_back(static_cast<int>(column - whole_.columns.begin()));
  }
  return choices;
}

// This assumes that each free square of a row leads to the same number of solutions.
double SolutionSet::fraction_before(std::span<const int> solution, bool unique) const {
  const GridChoices choices = choices_of(solution);
  Grid grid = whole_;
  if (unique && grid.size() > 0) grid.allowed[0] &= low_bits((grid.size() + 1) / 2);
  constexpr double finest_share = 1e-4;
  double fraction = 0;
  double share = 1;
  for (int row = 0; row < grid.size() && share > finest_share; ++row) {
    const int column = choices[row];
    share /= std::popcount(grid.allowed[row]);
    fraction += share * std::popcount(grid.allowed[row] & low_bits(column));
    grid.place({row, column});
  }
  return fraction;
}

}  // namespace nqueens
