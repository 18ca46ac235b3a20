// The RollCall of <nqueens/answers.hpp>.
#include <algorithm>
#include <utility>

#include "core/problem.hpp"
#include "core/remainder.hpp"
#include "nqueens/answers.hpp"
#include "parallel/answers/solution_set.hpp"

namespace nqueens {
namespace {

constexpr int rows_per_word = 12;

int shift_of_row(int row) { return 5 * (rows_per_word - 1 - row % rows_per_word); }

}  // namespace

RollCall::RollCall(Board board) : board_(std::move(board)) {
  require_countable(board_);
  const Remainder remainder(board_);
  empty_rows_ = remainder.rows();
  empty_columns_ = remainder.columns();
  place_of_column_.resize(board_.size());
  for (int place = 0; const int column : empty_columns_) place_of_column_[column] = place++;
}

RollCall::Key RollCall::key_of(std::span<const int> solution) const {
  Key key{};
  for (int row = 0; row < std::ssize(empty_rows_); ++row) {
    const std::uint64_t place = place_of_column_[solution[empty_rows_[row]]];
    key[row / rows_per_word] |= place << shift_of_row(row);
  }
  return key;
}

Solution RollCall::solution_of(const Key& key) const {
  Solution solution(board_.size());
  for (const Square queen : board_.queens()) solution[queen.row] = queen.column;
  for (int row = 0; row < std::ssize(empty_rows_); ++row) {
    const std::uint64_t place = key[row / rows_per_word] >> shift_of_row(row) & 31U;
    solution[empty_rows_[row]] = empty_columns_[place];
  }
  return solution;
}

bool RollCall::add(std::span<const int> columns) {
  if (!solves_board(columns, board_)) return false;
  keys_.push_back(key_of(columns));
  return true;
}

RollCall::Result RollCall::finish(const Options& options) {
  if (!std::ranges::is_sorted(keys_)) std::ranges::sort(keys_);
  Result result;
  if (const auto twin = std::ranges::adjacent_find(keys_); twin != keys_.end()) {
    result.repeated = solution_of(*twin);
  }
  result.missing = find_missing(options);
  return result;
}

std::optional<Solution> RollCall::find_missing(const Options& options) const {
  // Near n = 30 even the first solution in order is slow to find. No list of that size can be
  // whole, so a solution drawn at random is all but sure to be missing.
  for (std::uint64_t seed = 0; board_.is_plain() && board_.size() > 24 && seed < 100; ++seed) {
    std::optional<Solution> drawn = random_solution(board_.size(), seed);
    if (!std::ranges::binary_search(keys_, key_of(*drawn))) return drawn;
  }
  std::optional<Solution> missing;
  auto next = keys_.begin();
  const auto tick_off = [&](const Solution& solution) {
    const Key key = key_of(solution);
    if (next == keys_.end() || *next != key) missing = solution;
    while (next != keys_.end() && *next == key) ++next;
    return !missing;
  };
  for_each_solution(board_, tick_off, options);
  return missing;
}

}  // namespace nqueens
