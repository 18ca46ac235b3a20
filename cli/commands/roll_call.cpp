#include "cli/commands/roll_call.hpp"

#include <algorithm>

#include "nqueens/nqueens.hpp"

namespace nqueens::cli {
namespace {

constexpr int columns_per_word = 12;

int shift_of_row(int row) { return 5 * (columns_per_word - 1 - row % columns_per_word); }

}  // namespace

RollCall::Key RollCall::key_of(std::span<const int> solution) {
  Key key{};
  for (int row = 0; row < std::ssize(solution); ++row) {
    key[row / columns_per_word] |= static_cast<std::uint64_t>(solution[row]) << shift_of_row(row);
  }
  return key;
}

Solution RollCall::solution_of(const Key& key) const {
  Solution solution(n_);
  for (int row = 0; row < n_; ++row) {
    solution[row] = static_cast<int>(key[row / columns_per_word] >> shift_of_row(row) & 31U);
  }
  return solution;
}

void RollCall::add(std::span<const int> solution) { keys_.push_back(key_of(solution)); }

RollCall::Result RollCall::finish() {
  if (!std::ranges::is_sorted(keys_)) std::ranges::sort(keys_);
  Result result;
  if (const auto twin = std::ranges::adjacent_find(keys_); twin != keys_.end()) {
    result.repeated = solution_of(*twin);
  }
  keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
  result.missing = find_missing();
  return result;
}

std::optional<Solution> RollCall::find_missing() const {
  // Near n = 30 even the first solution in order is slow to find. No list there is whole, so a
  // solution drawn at random is all but sure to be missing.
  for (std::uint64_t seed = 0; n_ > 24 && seed < 100; ++seed) {
    std::optional<Solution> drawn = random_solution(n_, seed);
    if (!std::ranges::binary_search(keys_, key_of(*drawn))) return drawn;
  }
  std::optional<Solution> missing;
  auto next = keys_.begin();
  for_each_solution(n_, [&](const Solution& solution) {
    if (next == keys_.end() || *next++ != key_of(solution)) missing = solution;
    return !missing;
  });
  return missing;
}

}  // namespace nqueens::cli
