#include "parallel/answers/large_board.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>
#include <vector>

#include "core/puzzle/grid_count.hpp"
#include "core/puzzle/grid_list.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {
namespace {

// The subtrees below the first few choices. Nothing is known of their sizes, so all cost the same.
class GridTasks final : public Tasks {
 public:
  explicit GridTasks(const Grid& grid)
      : tree_(grid),
        nodes_(split_for_counting(tree_, 2048)),
        cost_(1e-11 * std::pow(4, grid.size())) {}

  [[nodiscard]] TaskId task_count() const override { return static_cast<TaskId>(nodes_.size()); }
  [[nodiscard]] double cost(TaskId /*task*/) const override { return cost_ / task_count(); }
  [[nodiscard]] double total_cost() const override { return cost_; }
  [[nodiscard]] MemoryNeed memory() const override { return {1 << 16, 1 << 16}; }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(const WorkerSettings&) const override {
    return std::make_unique<GridWorker>(*this);
  }

 private:
  struct GridWorker final : Worker {
    explicit GridWorker(const GridTasks& all) : tasks(all) {}

    Count run(TaskId task, const std::stop_token& stop) override {
      return count_below(tasks.tree_, tasks.nodes_[task], stop);
    }

    const GridTasks& tasks;
  };

  GridTree tree_;
  std::vector<GridTree::Node> nodes_;
  double cost_;
};

}  // namespace

Count count_grid(const Grid& grid, Call& call, Stage stage, double until) {
  return sum_tasks(GridTasks(grid), call, stage, until);
}

// The first walks advance side by side, each into its own small buffer, and the very first is
// emptied after each spell. So the threads help where solutions are rare and the search is the
// work.
bool list_grid(const Grid& grid, int threads, const std::stop_token& stop,
               const std::function<bool(std::span<const int>)>& visit) {
  std::vector<int> choices(grid.size());
  const GridTree tree(grid);
  std::vector<GridWalk> walks = GridWalk::cover(tree, 1024);
  for (auto first = walks.begin(); first != walks.end();) {
    throw_if_stopped(stop);
    if (first->can_advance()) first->advance();
    if (first->can_advance() && threads > 1) {
      const auto ahead = std::min<std::ptrdiff_t>(walks.end() - first, 8 * threads);
      std::atomic<std::ptrdiff_t> next = 0;
      run_on_threads(threads, [&](int) {
        for (std::ptrdiff_t at = next++; at < ahead; at = next++) first[at].advance();
      });
    }
    for (const GridWalk::Choices& found : std::exchange(first->found, {})) {
      throw_if_stopped(stop);
      std::copy_n(found.begin(), choices.size(), choices.begin());
      if (!visit(choices)) return false;
    }
    if (first->is_done()) ++first;
  }
  return true;
}

}  // namespace nqueens
