// Which board and thread counts to measure, and in what order.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <vector>

#include "nqueens/options.hpp"

namespace nqueens::scaling {

inline constexpr int max_repeat = 1000;

// A round takes one sample of everything that is measured. The first three rounds always run. A
// later one is begun only if it should end within `seconds` of the start.
struct Rounds {
  int most;
  double seconds = std::numeric_limits<double>::infinity();
};

// The scores have this budget, and the scaling table has it again. Together they take a minute.
inline constexpr Rounds default_rounds{5, 38};

// Calls round(0), round(1) and so on. Returns false if one threw Cancelled.
bool run_rounds(const Rounds& rounds, const std::function<void(int)>& round);

// The powers of two below `available`, the number of physical cores (0 if unknown), and
// `available`.
std::vector<int> default_thread_counts(int cores, int available);

// What the process can run at once.
struct Capacity {
  int cores = 0;  // physical; 0 if unknown
  int available_threads = 1;

  // A rough guess at the speed of `threads` threads, as a multiple of one. A second thread on a
  // core adds a little, and threads beyond those available add nothing.
  [[nodiscard]] double speedup(int threads) const;
};

struct DefaultRun {
  int n;
  std::vector<int> thread_counts;
};

// The board follows from the cores, so that equal machines agree on it. It is large enough for the
// most threads to take a time that can be measured. If three rounds would then overrun
// default_rounds, a slow machine gets a smaller board, and a large one leaves out its fewest
// threads. `slowness` is 2 if one thread here takes twice as long as reference_seconds() says.
DefaultRun default_run(Engine engine, Capacity capacity, double slowness = 1);

// The counts up to `most`, with `most` in place of any that are larger.
std::vector<int> limited_to(std::vector<int> thread_counts, int most);

// The order of `size` counts in one round. A run inherits the heat of the one before it, so the
// rounds form a Williams design: within 2 × size of them, each count is in each place, and follows
// each other count, equally often.
std::vector<std::size_t> round_order(std::size_t size, std::size_t round);

}  // namespace nqueens::scaling
