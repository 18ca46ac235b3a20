// A version of the plan: how a problem's count is cut into numbered sums.
//
// Checkpoints hold task numbers and values, so a version never changes once it is released. It uses
// only integer arithmetic and the files in this folder, and nothing that is tuned to a machine.
#pragma once

#include <memory>
#include <stop_token>

#include "core/join/task_sum.hpp"
#include "core/plan.hpp"

namespace nqueens::join {

class Layout {
 public:
  virtual ~Layout() = default;

  [[nodiscard]] virtual TaskId task_count() const = 0;
  [[nodiscard]] virtual Piece piece(TaskId task) const = 0;

  // It has at least one round and one term, and is valid while the layout and its problem are.
  [[nodiscard]] virtual Sum sum(TaskId task) const = 0;

  // For costs, which are wanted for every task, so this is much quicker than `sum`.
  struct Size {
    Shape shape;
    double tables;  // that each term needs of each colour
  };
  [[nodiscard]] virtual Size size(TaskId task) const = 0;
};

std::unique_ptr<Layout> make_version_1(const Problem& problem, const std::stop_token& stop);

// Only for plain boards of even size.
bool has_version_2(const Problem& problem);
std::unique_ptr<Layout> make_version_2(const Problem& problem, const std::stop_token& stop);

// About how many ways there are to put a queen in each of `rows` rows of a quarter.
constexpr std::uint64_t typical_placements(int rows, int columns) {
  std::uint64_t scaled = 256;
  for (int row = 0; row < rows; ++row) {
    scaled *= columns - row;
    for (int above = 0; above < row; ++above) scaled -= scaled * 3 / 2 / columns;
  }
  return std::max<std::uint64_t>(scaled / 256, 1);
}

}  // namespace nqueens::join
