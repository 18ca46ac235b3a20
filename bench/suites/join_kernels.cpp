// The parts of the join engine, each on the white tables of one band of n = 22.
#include <numeric>
#include <string>

#include "bench/suites/checks.hpp"
#include "core/join/plan/cycles.hpp"
#include "core/join/sum/budget.hpp"
#include "core/join/sum/schedule.hpp"
#include "core/join/table/colour_join.hpp"

namespace nqueens::suites {
namespace {

using namespace join;  // NOLINT(google-build-using-namespace)

constexpr int n = 22;
constexpr Limits limits = Budget::of(n, memory_need(n).preferred).limits;

Sum one_shift(const Problem& problem, const Cycles& cycles) {
  constexpr std::size_t width = 32;
  const LineSet b = cycles.words_b().end()[-2];
  const std::vector<LineSet> words = cycles.words_a(b);
  return {&problem,
          even,
          cycles.column_sets(),
          cycles.column_sets(),
          std::vector<int>(width, cycles.key(b)),
          cycles.rounds(b, std::span(words).first(width), 0, 1)};
}

struct Fixture {
  Fixture(Simd simd, int k) : cycles(n, k), kernels(simd) {
    entries.reserve(schedule.table_size(white));
    tables = {entries.data(), schedule.table_rows(white), true};
  }

  // Returns all the matches.
  std::uint64_t fill(Method method) const {
    ColourJoin(kernels, limits, {method}).fill(job, tables, {});
    return std::accumulate(entries.data(), entries.data() + schedule.table_size(white),
                           std::uint64_t{0});
  }

  Problem problem = Problem::plain(n);
  Cycles cycles;
  Sum sum = one_shift(problem, cycles);
  Part part = parts_of(sum, {shape_of(sum)}).front();
  BucketLists lists;
  Schedule schedule{sum, part, false, lists};
  Job job = schedule.work_for(sum.rounds.front()).jobs[white];
  Kernels kernels;
  Buffer<Narrow> entries;
  Tables tables{};
};

template <class Action>
void repeat(benchmark::State& state, const Action& action) {
  for ([[maybe_unused]] const auto iteration : state) {
    action();
    benchmark::ClobberMemory();
  }
}

void time_index(benchmark::State& state, Fixture& fixture) {
  const Job& job = fixture.job;
  PlacementMaker maker(fixture.kernels);
  std::vector<std::size_t> strips(job.strips());
  std::iota(strips.begin(), strips.end(), 0);
  Index index(fixture.kernels.unit.block_width);
  const Index::Source source = maker.source(job.indexed.quarter.rows(job.indexed_rows), {});
  repeat(state, [&] {
    index.measure(source, *job.indexed.buckets, strips);
    index.load(source, *job.indexed.buckets, 0, index.size());
  });
}

void time_compiling(benchmark::State& state, Fixture& fixture) {
  const Job& job = fixture.job;
  double index_size = 0;
  for_each_placement(job.indexed.quarter.rows(job.indexed_rows), {},
                     [&](Placement) { ++index_size; });
  const std::vector<Group> groups = choose_groups(job, index_size, fixture.kernels.unit);
  Compiler compiler(fixture.kernels);
  repeat(state, [&] {
    for (const Group& group : groups) {
      compiler.compile(job.streamed, group, limits.program, {}, [](const Program&) {});
    }
  });
}

// Each of the two methods checks the other.
template <Method method>
void time_filling(benchmark::State& state, Fixture& fixture) {
  const std::uint64_t matches = fixture.fill(method);
  if (matches != fixture.fill(method == Method::tally ? Method::grow : Method::tally)) {
    return fail(state, "the tally and growing disagree");
  }
  ColourJoin join(fixture.kernels, limits, {method});
  repeat(state, [&] { join.fill(fixture.job, fixture.tables, {}); });
  state.counters["matches"] = {static_cast<double>(matches),
                               benchmark::Counter::kIsIterationInvariantRate};
}

// A table against itself, which has the size and the access pattern of a real pair.
void time_dot(benchmark::State& state, Fixture& fixture) {
  fixture.fill(Method::tally);
  const std::vector<std::uint16_t> weights(fixture.job.streams[0].table_rows(), 1);
  const WeightedTable side{fixture.tables.from_row(fixture.job.streams[0].first_row), weights};
  repeat(state, [&] { benchmark::DoNotOptimize(fixture.kernels.dot(side, side, max_dot_entry)); });
}

using Timing = void (*)(benchmark::State&, Fixture&);

const bool registered = [] {
  const std::array<std::pair<std::string, Timing>, 5> timings{{
      {"index", time_index},
      {"compile", time_compiling},
      {"tally", time_filling<Method::tally>},
      {"grow", time_filling<Method::grow>},
      {"dot", time_dot},
  }};
  for (const auto& [name, timing] : timings) {
    for (const Simd simd : Simd::available()) {
      if (simd.is_scalar()) continue;
      const auto run = [simd, time = timing](benchmark::State& state) {
        Fixture fixture(simd, static_cast<int>(state.range(0)));
        time(state, fixture);
      };
      benchmark::RegisterBenchmark(("join/" + name + "/" + std::string(simd.name)).c_str(), run)
          ->ArgName("k")
          ->Arg(6)
          ->Arg(7)
          ->Unit(benchmark::kMicrosecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace nqueens::suites
