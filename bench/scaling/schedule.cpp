#include "bench/scaling/schedule.hpp"

#include <algorithm>
#include <set>

#include "bench/scaling/statistics.hpp"
#include "bench/scaling/workload.hpp"

namespace nqueens::scaling {
namespace {

// A second thread on a core (SMT) adds about this share of the core's speed.
constexpr double gain_from_a_sibling = 0.3;

// Machines up to 8 cores with SMT, which give this speedup, keep the usual board. Most saved
// reports counted that board, so new reports can be compared with them.
constexpr double speedup_of_a_small_machine = 10.5;

constexpr double shortest_default_run = 0.25;  // in seconds
constexpr int least_rounds = least_samples_for_noise;

}  // namespace

double Capacity::speedup(int threads) const {
  const int running = std::min(threads, available_threads);
  const int on_own_cores = cores > 0 ? std::min(running, cores) : running;
  return on_own_cores + gain_from_a_sibling * (running - on_own_cores);
}

bool run_rounds(const Rounds& rounds, const std::function<void(int)>& round) {
  const Stopwatch clock;
  try {
    for (int done = 0; done < rounds.most; ++done) {
      if (done >= least_rounds && clock.seconds() / done * (done + 1) > rounds.seconds) break;
      round(done);
    }
    return true;
  } catch (const Cancelled&) {
    return false;
  }
}

DefaultRun default_run(Engine engine, Capacity capacity, double slowness) {
  const int most = capacity.available_threads;
  DefaultRun run{default_workload_size(engine), default_thread_counts(capacity.cores, most)};
  const auto seconds = [&](int n, int threads) {
    return reference_seconds(engine, n) / capacity.speedup(threads);
  };
  if (capacity.speedup(most) > speedup_of_a_small_machine) {
    while (seconds(run.n, most) < shortest_default_run) ++run.n;
  }
  const auto overruns = [&] {
    double round = 0;
    for (const int threads : run.thread_counts) round += slowness * seconds(run.n, threads);
    return least_rounds * round > default_rounds.seconds;
  };
  while (overruns()) {
    const bool smaller_would_do = slowness * seconds(run.n - 1, most) >= shortest_default_run;
    if (smaller_would_do || run.thread_counts.size() <= 3) {
      --run.n;
    } else {
      run.thread_counts.erase(run.thread_counts.begin());
    }
  }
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
  // With an odd size, the zigzag puts some pairs of counts next to each other twice, and other
  // pairs never. Reversing every second round evens that out.
  if (size % 2 == 1 && round % 2 == 1) std::ranges::reverse(order);
  return order;
}

}  // namespace nqueens::scaling
