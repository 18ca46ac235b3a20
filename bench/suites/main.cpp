#include <benchmark/benchmark.h>

#include <iostream>
#include <string>
#include <string_view>

#include "bench/suites/balance.hpp"
#include "bench/suites/checks.hpp"
#include "bench/suites/growth_chart.hpp"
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
  const bool draws = argc == 2 && std::string_view(argv[1]) == "--chart";
  if (!draws && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("simd", std::string(nqueens::Simd::best().name));
  nqueens::suites::register_balance(benchmark::GetBenchmarkFilter());
  nqueens::suites::GrowthChart chart;
  const std::size_t matched =
      draws ? benchmark::RunSpecifiedBenchmarks(&chart) : benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  if (matched == 0) return 2;
  if (any_failed) return 1;
  if (!draws) return 0;
  if (chart.is_empty()) {
    std::cerr << "--chart draws only baseline/ and count/ on one thread, and none of those ran\n";
    return 2;
  }
  return std::cout << chart.svg() << std::flush ? 0 : 4;
}
