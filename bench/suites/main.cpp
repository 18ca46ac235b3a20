#include <benchmark/benchmark.h>

#include <string>

#include "bench/suites/balance.hpp"
#include "bench/suites/checks.hpp"
#include "core/simd/target.hpp"

namespace {

bool any_failed = false;

}  // namespace

void nqueens::suites::fail(benchmark::State& state, const char* reason) {
  state.SkipWithError(reason);
  any_failed = true;
}

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("simd", std::string(nqueens::Simd::best().name));
  nqueens::suites::register_balance(benchmark::GetBenchmarkFilter());
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  if (matched == 0) return 2;
  return any_failed ? 1 : 0;
}
