#include "core/dfs/plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>

#include "core/dfs/search.hpp"

namespace nqueens::dfs {
namespace {

// Everything here that decides the tasks and their order is integer arithmetic, and is frozen.
constexpr std::size_t max_tasks = std::size_t{1} << 21;
constexpr int openness_worth_splitting = 320;  // about 0.1 ms

// Enough tasks to keep 256 threads busy. From n = 21 there are many more, to keep each one short.
std::size_t wanted_tasks(int n) {
  if (n > 20) return max_tasks / 16;
  return n > 15 ? 4096 : 256;
}

// A task, as a node in a trie of first rows.
struct Prefix {
  std::uint32_t parent;  // position in the level above; in level 0, the case
  std::uint16_t column;
  std::uint16_t openness;
};

// Rises with the size of the subtree: 8 × log2 of the product of each later row's free squares.
int openness(const Tree& tree, Node node) {
  constexpr std::array<int, 33> eighths_of_log2{0,  0,  8,  13, 16, 19, 21, 22, 24, 25, 27,
                                                28, 29, 30, 30, 31, 32, 33, 33, 34, 35, 35,
                                                36, 36, 37, 37, 38, 38, 38, 39, 39, 40, 40};
  int sum = 0;
  for (; node.row < tree.n; ++node.row, node.rising <<= 1, node.falling >>= 1) {
    sum += eighths_of_log2[std::popcount(tree.allowed[node.row] & ~node.attacked())];
  }
  return sum;
}

// Fitted to measured task times from n = 14 to 22.
double typical_seconds(int openness, int rows_left) {
  return 5e-7 + 4e-10 * std::exp2(0.0587 * openness - 0.084 * rows_left);
}

Tree mirrored(const Tree& tree) {
  Problem problem{tree.n};
  for (int row = 0; row < tree.n; ++row)
    problem.allowed[row] = reverse_bits(tree.allowed[row], tree.n);
  return Tree(problem);
}

// A diagonal that has left the board never comes back, so the bits beyond it do not matter.
Node mirrored(const Node& node, int n) {
  return {node.row, reverse_bits(node.columns, n), reverse_bits(node.falling, n),
          reverse_bits(node.rising, n)};
}

class DfsPlan final : public Plan {
 public:
  DfsPlan(const Problem& problem, Recipe recipe, const std::stop_token& stop)
      : Plan(problem), recipe_(std::move(recipe)) {
    levels_.emplace_back();
    for (const Case& each : recipe_.cases) {
      if (each.weight > 0) levels_[0].push_back({static_cast<std::uint32_t>(trees_.size()), 0, 0});
      trees_.emplace_back(each.problem);
    }
    while (should_split() && split(stop)) {
    }
    std::ranges::stable_sort(levels_.back(), std::greater(), &Prefix::openness);
    throw_if_stopped(stop);
    for (TaskId task = 0; task < task_count(); ++task) total_cost_ += cost(task);
  }

  [[nodiscard]] Engine engine() const override { return Engine::dfs; }
  [[nodiscard]] int version() const override { return recipe_.version; }
  [[nodiscard]] double total_cost() const override { return total_cost_; }
  [[nodiscard]] MemoryNeed memory() const override { return {1 << 20, 1 << 20}; }

  [[nodiscard]] TaskId task_count() const override {
    return static_cast<TaskId>(levels_.back().size());
  }

  [[nodiscard]] Piece piece(TaskId task) const override {
    Piece piece(levels_.size());
    std::uint32_t at = task;
    for (int level = depth(); level > 0; at = levels_[level--][at].parent) {
      piece[level] = levels_[level][at].column;
    }
    piece[0] = levels_[0][at].parent;
    return piece;
  }

  [[nodiscard]] double cost(TaskId task) const override {
    return typical_seconds(levels_.back()[task].openness, problem().n - depth());
  }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(const WorkerSettings& settings) const override {
    return std::make_unique<DfsWorker>(*this, settings);
  }

 private:
  struct Position {
    std::uint32_t case_number;
    Node node;
  };

  class DfsWorker final : public Worker {
   public:
    DfsWorker(const DfsPlan& plan, const WorkerSettings& settings)
        : plan_(plan), search_(make_search(settings.simd)), mirrors_(settings.second_opinion) {}

    Count run(TaskId task, const std::stop_token& stop) override {
      const auto [case_number, node] = plan_.position(plan_.depth(), task);
      const Tree& tree = plan_.trees_[case_number];
      const Count count = mirrors_ ? search_->count(mirrored(tree), mirrored(node, tree.n), stop)
                                   : search_->count(tree, node, stop);
      return count * plan_.recipe_.cases[case_number].weight;
    }

    // Goes down at random to a subtree that is small enough, which then stands for its siblings.
    double sample_seconds(TaskId task, double budget, std::uint64_t seed,
                          const std::stop_token& stop) override {
      auto [case_number, node] = plan_.position(plan_.depth(), task);
      const Tree& tree = plan_.trees_[case_number];
      std::mt19937_64 random(seed);
      double stands_for = 1;
      while (node.row < tree.n && tree.choices(node) != 0 &&
             typical_seconds(openness(tree, node), tree.n - node.row) > budget / 8) {
        std::uint32_t choices = tree.choices(node);
        stands_for *= std::popcount(choices);
        for (auto skip = random() % std::popcount(choices); skip > 0; --skip)
          choices &= choices - 1;
        node = node.child(std::countr_zero(choices));
      }
      const Stopwatch clock;
      search_->count(tree, node, stop);
      return clock.seconds() * stands_for;
    }

   private:
    const DfsPlan& plan_;
    std::unique_ptr<Search> search_;
    bool mirrors_;  // so that every mask and every step of the search differs from the usual
  };

  [[nodiscard]] int depth() const { return static_cast<int>(levels_.size()) - 1; }

  [[nodiscard]] Position position(int level, std::uint32_t at) const {
    const Prefix& prefix = levels_[level][at];
    if (level == 0) return {prefix.parent, {}};
    const Position above = position(level - 1, prefix.parent);
    return {above.case_number, above.node.child(prefix.column)};
  }

  [[nodiscard]] bool should_split() const {
    const int n = problem().n;
    if (depth() < std::min(n, 2)) return true;
    const auto is_long = [](const Prefix& task) {
      return task.openness >= openness_worth_splitting;
    };
    return task_count() < recipe_.wanted_tasks && std::ranges::any_of(levels_.back(), is_long);
  }

  // Adds a row to every task, unless that would make too many.
  bool split(const std::stop_token& stop) {
    std::vector<Prefix> next;
    for (TaskId task = 0; task < task_count(); ++task) {
      throw_if_stopped(stop);
      const auto [case_number, node] = position(depth(), task);
      const Tree& tree = trees_[case_number];
      for (const int column : bits_of(tree.choices(node))) {
        next.push_back({task, static_cast<std::uint16_t>(column),
                        static_cast<std::uint16_t>(openness(tree, node.child(column)))});
      }
      if (next.size() > max_tasks) return false;
    }
    levels_.push_back(std::move(next));
    return true;
  }

  Recipe recipe_;
  std::vector<Tree> trees_;
  std::vector<std::vector<Prefix>> levels_;
  double total_cost_ = 0;
};

}  // namespace

std::unique_ptr<Plan> make_plan(const Problem& problem, const PlanOptions& options) {
  if (options.version.value_or(1) != 1 || problem.is_large()) return nullptr;
  return make_plan(problem, {1, symmetry_cases(problem), wanted_tasks(problem.n)}, options.stop);
}

std::unique_ptr<Plan> make_plan(const Problem& problem, Recipe recipe,
                                const std::stop_token& stop) {
  return std::make_unique<DfsPlan>(problem, std::move(recipe), stop);
}

}  // namespace nqueens::dfs
