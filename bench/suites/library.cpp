// What a small call costs an embedder, with the default options.
#include "bench/suites/checks.hpp"
#include "nqueens/nqueens.hpp"

namespace nqueens::suites {
namespace {

void public_count(benchmark::State& state) {
  time_count(state, static_cast<int>(state.range(0)), [](int n) { return nqueens::count(n); });
}

BENCHMARK(public_count)
    ->Name("library/count")
    ->Arg(8)
    ->Apply(whole_process)
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace nqueens::suites
