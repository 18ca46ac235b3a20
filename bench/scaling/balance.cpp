#include "bench/scaling/balance.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <vector>

namespace nqueens::scaling {

double simulated_balance(std::span<const double> task_seconds, int threads) {
  std::priority_queue<double, std::vector<double>, std::greater<>> free_at;
  for (int thread = 0; thread < threads; ++thread) free_at.push(0);
  double busy = 0;
  double end = 0;
  for (const double seconds : task_seconds) {
    const double finish = free_at.top() + seconds;
    free_at.pop();
    free_at.push(finish);
    busy += seconds;
    end = std::max(end, finish);
  }
  return end > 0 ? busy / (threads * end) : 1;
}

}  // namespace nqueens::scaling
