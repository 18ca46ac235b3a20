// Listing as `--format columns` does, with the text thrown away.
#include <string>

#include "nqueens/listing.hpp"

#include "bench/suites/checks.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::suites {
namespace {

std::string as_columns(const Batch& batch) {
  std::string text;
  for (std::size_t i = 0; i < batch.size; ++i) append_solution(TextFormat::columns, batch[i], text);
  return text;
}

// Counts by the bytes: every solution of one size takes as many.
std::uint64_t solutions_listed(int n, int threads) {
  std::uint64_t solutions = 0;
  std::string first;
  for_each_batch(Board(n), {}, as_columns,
                 [&](const Batch& batch, const std::string& text) {
                   if (first.empty()) append_solution(TextFormat::columns, batch[0], first);
                   solutions += text.size() / first.size();
                   return true;
                 },
                 {.threads = threads});
  return solutions;
}

void list_columns(benchmark::State& state) {
  const auto threads = static_cast<int>(state.range(1));
  time_count(state, static_cast<int>(state.range(0)),
             [&](int n) { return solutions_listed(n, threads); });
}

BENCHMARK(list_columns)
    ->Name("list/columns")
    ->ArgNames({"", "threads"})
    ->ArgsProduct({{13, 16}, {1, 2}})
    ->Apply(whole_process);

}  // namespace
}  // namespace nqueens::suites
