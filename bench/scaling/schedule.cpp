#include "bench/scaling/schedule.hpp"

#include <algorithm>
#include <set>

namespace nqueens::scaling {

std::vector<int> default_thread_counts(int cores, int available) {
  std::set<int> counts{available};
  for (int threads = 1; threads < available; threads *= 2) counts.insert(threads);
  if (cores > 0 && cores < available) counts.insert(cores);
  return {counts.begin(), counts.end()};
}

std::vector<std::size_t> round_order(std::size_t size, std::size_t round) {
  std::vector<std::size_t> order(size);
  for (std::size_t place = 0; place < size; ++place) {
    const std::size_t zigzag = place % 2 == 1 ? (place + 1) / 2 : size - place / 2;  // 0, 1, -1, 2
    order[place] = (zigzag + round) % size;
  }
  // An odd zigzag takes some steps twice and others never. Its mirror image makes up for that.
  if (size % 2 == 1 && round % 2 == 1) std::ranges::reverse(order);
  return order;
}

}  // namespace nqueens::scaling
