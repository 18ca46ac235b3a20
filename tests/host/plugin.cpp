#include <nqueens/nqueens.hpp>

extern "C" NQUEENS_API bool plugin_counts_and_lists() {
  const auto every = [](const nqueens::Solution&) { return true; };
  return nqueens::count(11, {.threads = 2}) == 2680 &&
         nqueens::for_each_solution(10, every, {.threads = 2}) == 724;
}
