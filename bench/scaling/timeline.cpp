#include "bench/scaling/timeline.hpp"

#include <algorithm>

namespace nqueens::scaling {

Timeline make_timeline(std::span<const TimedTask> tasks, int threads) {
  double length = 0;
  for (const TimedTask& task : tasks) length = std::max(length, task.end);
  const double shortest_block = length / std::clamp(4096 / threads, 8, 64);
  const double widest_gap = shortest_block / 4;  // a longer wait must show, so it ends a block

  Timeline timeline(threads);
  for (const TimedTask& task : tasks) {
    std::vector<Block>& blocks = timeline.at(task.thread);
    if (blocks.empty() || blocks.back().end - blocks.back().start >= shortest_block ||
        task.start - blocks.back().end > widest_gap) {
      blocks.push_back({task.start, task.start, 0, 0});
    }
    Block& block = blocks.back();
    const double usual_seconds = block.speed * (block.end - block.start) + task.usual_seconds;
    block.end = std::max(task.end, block.end + 1e-9);
    block.speed = usual_seconds / (block.end - block.start);
    ++block.tasks;
  }
  return timeline;
}

}  // namespace nqueens::scaling
