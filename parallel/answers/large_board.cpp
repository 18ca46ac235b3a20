#include "parallel/answers/large_board.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "core/puzzle/grid_count.hpp"
#include "core/puzzle/grid_list.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {

Count count_grid(const Grid& grid, int threads, const std::stop_token& stop,
                 AnswerProgress& progress) {
  throw_if_stopped(stop);
  constexpr std::size_t enough_tasks = 2048;
  const GridTree tree(grid);
  const std::vector<GridTree::Node> nodes = split_for_counting(tree, enough_tasks);
  const std::size_t tasks = nodes.size();
  if (tasks < enough_tasks) return tasks;  // the tree has run out, and each node is a solution

  std::stop_source halt;
  const std::stop_callback on_stop(stop, [&] { halt.request_stop(); });
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t done = 0;
  Count total;
  run_on_threads(threads, [&](int) {
    try {
      for (std::size_t task = next++; task < tasks; task = next++) {
        const Count value = count_below(tree, nodes[task], halt.get_token());
        const std::scoped_lock lock(mutex);
        if (halt.stop_requested()) return;
        total += value;
        progress.reach(static_cast<double>(++done) / static_cast<double>(tasks));
      }
    } catch (...) {
      // Only the first error counts. The others are the halt that it caused.
      if (halt.request_stop()) throw;
    }
  });
  if (halt.stop_requested()) throw Cancelled();
  return total;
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
