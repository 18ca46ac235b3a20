#include "bench/scaling/schedule.hpp"

#include <algorithm>
#include <set>

#include "bench/scaling/workload.hpp"

namespace nqueens::scaling {
namespace {

constexpr double gain_from_a_sibling = 0.3;

// Up to this speedup, that of 8 cores with SMT, the default stays the board that most saved reports
// were made with.
constexpr double speedup_of_a_small_machine = 10.5;

// In reference seconds, for one run.
constexpr double shortest_default_run = 0.25;
constexpr double longest_default_run = 16;

}  // namespace

double Capacity::speedup(int threads) const {
  const int running = std::min(threads, available_threads);
  const int on_own_cores = cores > 0 ? std::min(running, cores) : running;
  return on_own_cores + gain_from_a_sibling * (running - on_own_cores);
}

DefaultRun default_run(Engine engine, Capacity capacity) {
  const int most = capacity.available_threads;
  DefaultRun run{default_workload_size(engine), default_thread_counts(capacity.cores, most)};
  if (capacity.speedup(most) <= speedup_of_a_small_machine) return run;
  const auto seconds = [&](int threads) {
    return reference_seconds(engine, run.n) / capacity.speedup(threads);
  };
  while (seconds(most) < shortest_default_run) ++run.n;
  std::erase_if(run.thread_counts,
                [&](int threads) { return seconds(threads) > longest_default_run; });
  return run;
}

std::vector<int> limited_to(std::vector<int> thread_counts, int most) {
  if (std::erase_if(thread_counts, [&](int threads) { return threads >= most; }) > 0) {
    thread_counts.push_back(most);
  }
  return thread_counts;
}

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
