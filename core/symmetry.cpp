#include "core/symmetry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "core/bits.hpp"

namespace nqueens {
namespace {

// Queens that a turn maps onto each other, added an orbit at a time.
class SymmetricPlacement {
 public:
  SymmetricPlacement(int n, Turn turn) : n_(n), turn_(turn) {
    // Any other queen of the middle row would share that row with its image.
    if (n % 2 == 1) add({n / 2, n / 2});
  }

  [[nodiscard]] bool is_full() const { return rows_ == low_bits(n_); }

  // Rows are filled from the middle outwards, where a queen rules out the most. A symmetric
  // solution's mirror image is another, so the first queen keeps to the left and counts twice.
  template <class Visit>
  void for_each_child(const Visit& visit) const {
    const int row = std::bit_width(low_bits(n_ / 2) & ~rows_) - 1;
    for (const int column : bits_of(free_columns(row) & (is_first() ? low_bits(n_ / 2) : ~0U))) {
      SymmetricPlacement child = *this;
      if (child.add_orbit({row, column})) visit(child, Square{row, column});
    }
  }

  [[nodiscard]] std::uint64_t count_completions(const std::stop_token& stop) const {
    if (is_full()) return n_ < 2 ? 1 : 2;
    throw_if_stopped(stop);
    std::uint64_t total = 0;
    for_each_child([&](const auto& child, Square) { total += child.count_completions(stop); });
    return total;
  }

 private:
  [[nodiscard]] bool is_first() const { return std::popcount(rows_) <= 1; }

  [[nodiscard]] std::uint32_t free_columns(int row) const {
    const std::uint64_t diagonals = sums_ >> row | differences_ >> (n_ - 1 - row);
    return low_bits(n_) & ~columns_ & ~static_cast<std::uint32_t>(diagonals);
  }

  bool add(Square square) {
    if (has_bit(rows_, square.row) || !has_bit(free_columns(square.row), square.column)) {
      return false;
    }
    rows_ |= 1U << square.row;
    columns_ |= 1U << square.column;
    sums_ |= std::uint64_t{1} << (square.row + square.column);
    differences_ |= std::uint64_t{1} << (n_ - 1 - square.row + square.column);
    return true;
  }

  bool add_orbit(Square square) {
    const auto [row, column] = square;
    const int last = n_ - 1;
    if (!add(square) || !add({last - row, last - column})) return false;
    return turn_ == Turn::half || (add({column, last - row}) && add({last - column, row}));
  }

  int n_;
  Turn turn_;
  std::uint32_t rows_ = 0, columns_ = 0;
  std::uint64_t sums_ = 0, differences_ = 0;
};

struct SymmetricTask {
  SymmetricPlacement placement;
  Piece piece;
};

// A task is a way to place the first orbits: up to three, as long as six remain to be searched.
class SymmetricPlan final : public Plan {
 public:
  SymmetricPlan(int n, Turn turn) : Plan(Problem::plain(n)), turn_(turn) {
    tasks_.push_back({SymmetricPlacement(n, turn), {}});
    const int orbits = n / (turn == Turn::half ? 2 : 4);
    for (int placed = 0; placed < 3 && orbits - placed > 6; ++placed) {
      std::vector<SymmetricTask> next;
      for (const SymmetricTask& task : tasks_) {
        task.placement.for_each_child([&](const SymmetricPlacement& child, Square queen) {
          next.push_back({child, task.piece});
          next.back().piece.push_back(queen.row);
          next.back().piece.push_back(queen.column);
        });
      }
      tasks_ = std::move(next);
    }
    total_cost_ = 1.5e-12 * std::pow(11.0, orbits);
  }

  [[nodiscard]] Engine engine() const override { return Engine::dfs; }
  [[nodiscard]] std::optional<Turn> symmetry() const override { return turn_; }
  [[nodiscard]] int version() const override { return 1; }
  [[nodiscard]] TaskId task_count() const override { return static_cast<TaskId>(tasks_.size()); }
  [[nodiscard]] Piece piece(TaskId task) const override { return tasks_[task].piece; }
  [[nodiscard]] double cost(TaskId) const override { return total_cost_ / task_count(); }
  [[nodiscard]] double total_cost() const override { return total_cost_; }
  [[nodiscard]] MemoryNeed memory() const override { return {1 << 16, 1 << 16}; }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(const WorkerSettings&) const override {
    return std::make_unique<SymmetricWorker>(tasks_);
  }

 private:
  struct SymmetricWorker final : Worker {
    explicit SymmetricWorker(std::span<const SymmetricTask> all) : tasks(all) {}

    Count run(TaskId task, const std::stop_token& stop) override {
      return tasks[task].placement.count_completions(stop);
    }

    std::span<const SymmetricTask> tasks;
  };

  Turn turn_;
  std::vector<SymmetricTask> tasks_;
  double total_cost_;
};

// Whether the solution comes no later than `lines` does, upright, upside down, mirrored or both.
// With `lines` as the solution and then as its transpose, that covers all eight images.
bool precedes_flips(std::span<const int> columns, std::span<const int> lines) {
  const int last = static_cast<int>(columns.size()) - 1;
  for (const bool upside_down : {false, true}) {
    for (const bool mirrored : {false, true}) {
      for (int row = 0; row <= last; ++row) {
        const int line = lines[upside_down ? last - row : row];
        const int image = mirrored ? last - line : line;
        if (image < columns[row]) return false;
        if (image > columns[row]) break;
      }
    }
  }
  return true;
}

}  // namespace

bool is_first_of_class(std::span<const int> columns) {
  std::array<int, max_count_size> rows{};
  for (std::size_t row = 0; row < columns.size(); ++row) {
    if (columns.size() > rows.size() || static_cast<std::size_t>(columns[row]) >= columns.size()) {
      throw std::invalid_argument("a class needs at most 32 queens, all on the board");
    }
    rows[columns[row]] = static_cast<int>(row);
  }
  return precedes_flips(columns, columns) && precedes_flips(columns, rows);
}

std::string to_string(Turn turn) { return turn == Turn::half ? "half-turn" : "quarter-turn"; }

std::unique_ptr<Plan> make_symmetric_plan(int n, Turn turn) {
  if (turn != Turn::half && turn != Turn::quarter) {
    throw std::invalid_argument("the turn must be a half or a quarter");
  }
  return std::make_unique<SymmetricPlan>(n, turn);
}

Count count_classes(int n, Count all, Count fixed_by_half_turn, Count fixed_by_quarter_turn) {
  if (n < 2) return all;  // from n = 2 on, no reflection fixes a solution
  const Count fixed = all + fixed_by_half_turn + fixed_by_quarter_turn * 2;
  if (fixed % 8 != 0) {
    throw VerificationError("the total " + to_string(all) +
                            " does not divide into classes, so it is wrong");
  }
  return fixed / 8;
}

}  // namespace nqueens
