// Plan dfs 3: a task is a node near the top of a grid's tree, named by the queens that lead to it.
#include <algorithm>
#include <utility>

#include "core/puzzle/survey.hpp"
#include "core/puzzle/walk.hpp"

namespace nqueens {
namespace {

constexpr double seconds_per_step = 4e-8;

// A piece is {row, column, row, column, ...} on the grid.
Square queen_of(const Piece& piece, std::size_t at) {
  return {static_cast<int>(piece[at]), static_cast<int>(piece[at + 1])};
}

// Branches every node of a depth at once, until there are `wanted` or only solutions are left.
// Dead ends are dropped.
std::vector<Piece> split_tree(const Grid& grid, std::size_t wanted, const std::stop_token& stop) {
  const GridTree tree(grid);
  FewestSquares rule;
  GridNode root;
  GridNode node;
  GridNode child;
  tree.start(grid, root, rule);
  std::vector<Piece> pieces(root.is_dead_end() ? 0 : 1);
  for (int depth = 0; depth < grid.size() && pieces.size() < wanted; ++depth) {
    for (const Piece& piece : std::exchange(pieces, {})) {
      throw_if_stopped(stop);
      node = root;
      for (std::size_t at = 0; at < piece.size(); at += 2) {
        tree.place(node, queen_of(piece, at), node, rule);
      }
      if (node.is_solution()) pieces.push_back(piece);
      for (const int bit : bits_of(node.next.squares)) {
        const Square queen = node.next.square(bit);
        tree.place(node, queen, child, rule);
        if (child.is_dead_end()) continue;
        Piece& longer = pieces.emplace_back(piece);
        longer.push_back(queen.row);
        longer.push_back(queen.column);
      }
    }
  }
  return pieces;
}

class WalkWorker final : public Worker {
 public:
  // A second opinion walks the transposed grid, where ties and forced queens go another way.
  WalkWorker(const Grid& grid, const std::vector<Piece>& pieces, bool transposes)
      : grid_(transposes ? grid.transposed() : grid),
        tree_(grid_),
        walk_(tree_, grid_),
        pieces_(pieces),
        transposes_(transposes) {}

  // Solutions are met one by one, so their number fits 64 bits.
  Count run(TaskId task, const std::stop_token& stop) override {
    walk_.restart(part(task));
    for (std::uint64_t solutions = 0;;) {
      throw_if_stopped(stop);
      const Verdict verdict = walk_.advance(steps_between_stop_checks);
      if (verdict == Verdict::impossible) return solutions;
      solutions += verdict == Verdict::solved ? 1 : 0;
    }
  }

  // Times the start of the task, and scales that up by an estimate of all its steps.
  double sample_seconds(TaskId task, double budget, std::uint64_t /*seed*/,
                        const std::stop_token& stop) override {
    const Stopwatch clock;
    const std::uint64_t start = walk_.steps();
    walk_.restart(part(task));
    do {
      for (const auto end = walk_.steps() + steps_between_stop_checks; walk_.steps() < end;) {
        if (walk_.advance(steps_between_stop_checks) == Verdict::impossible) return clock.seconds();
      }
      throw_if_stopped(stop);
    } while (clock.seconds() < budget / 8);
    const double seconds = clock.seconds();
    const auto steps = static_cast<double>(walk_.steps() - start);
    return seconds * std::max(estimate_walk(tree_, part(task), 251).steps / steps, 1.0);
  }

 private:
  [[nodiscard]] Grid part(TaskId task) const {
    Grid part = grid_;
    for (std::size_t at = 0; at < pieces_[task].size(); at += 2) {
      const Square queen = queen_of(pieces_[task], at);
      part.place(transposes_ ? Square{queen.column, queen.row} : queen);
    }
    return part;
  }

  Grid grid_;
  GridTree tree_;
  GridWalk<FewestSquares> walk_;
  const std::vector<Piece>& pieces_;
  bool transposes_;
};

class WalkPlan final : public Plan {
 public:
  WalkPlan(const Problem& problem, Grid grid, double steps, const std::stop_token& stop)
      : Plan(problem), grid_(std::move(grid)), total_cost_((steps + 1) * seconds_per_step) {
    constexpr double steps_per_task = 1 << 12;
    constexpr double most_tasks_wanted = 1 << 14;
    const double wanted = std::min(steps / steps_per_task, most_tasks_wanted);
    pieces_ = split_tree(grid_, static_cast<std::size_t>(wanted), stop);
    // Nothing cheap predicts a task's time. Shuffled, the tasks that are done are a fair sample of
    // those that are left, and so is a shard.
    SeededRandom random(0);
    for (int left = static_cast<int>(pieces_.size()); left > 1; --left) {
      std::swap(pieces_[left - 1], pieces_[random.below(left)]);
    }
  }

  [[nodiscard]] Engine engine() const override { return Engine::dfs; }
  [[nodiscard]] int version() const override { return 3; }
  [[nodiscard]] TaskId task_count() const override { return static_cast<TaskId>(pieces_.size()); }
  [[nodiscard]] Piece piece(TaskId task) const override { return pieces_[task]; }
  [[nodiscard]] double cost(TaskId /*task*/) const override { return total_cost_ / task_count(); }
  [[nodiscard]] double total_cost() const override { return total_cost_; }
  [[nodiscard]] MemoryNeed memory() const override { return {1 << 19, 1 << 19}; }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(const WorkerSettings& settings) const override {
    return std::make_unique<WalkWorker>(grid_, pieces_, settings.second_opinion);
  }

 private:
  Grid grid_;
  double total_cost_;
  std::vector<Piece> pieces_;
};

}  // namespace

std::unique_ptr<Plan> make_walk_plan(const Problem& problem, const Grid& narrowed, double steps,
                                     const std::stop_token& stop) {
  return std::make_unique<WalkPlan>(problem, narrowed, steps, stop);
}

}  // namespace nqueens
