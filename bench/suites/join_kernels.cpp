// The parts of the join engine, each on the white half of one pair (a, b) of n = 22.
#include <numeric>
#include <string>

#include "bench/suites/checks.hpp"
#include "core/join/kernels/kernels.hpp"

namespace nqueens::suites {
namespace {

using namespace join;  // NOLINT(google-build-using-namespace)

constexpr int n = 22;
constexpr int depth = 2;
constexpr std::size_t ample = std::size_t{1} << 28;
constexpr std::size_t only_tally = 1;
constexpr std::size_t only_probe = 1024;

struct Fixture {
  Fixture(Simd simd, int k)
      : layer(Problem::plain(n), k),
        streamed(layer.quarter(white, even, 200)),
        indexed(layer.quarter(white, odd, 150)),
        c(layer, white, even, 0, layer.set_count(even)),
        d(layer, white, odd, 0, layer.set_count(odd)),
        kernels(simd),
        maker(kernels),
        pool(ample),
        index(kernels, pool, n),
        stream(compile()) {
    list();
  }

  [[nodiscard]] Stream compile() const {
    return make_stream({n, streamed.rows(), depth, c, ample}, {});
  }

  void list() {
    index.list([&](const auto& consume) { maker.make(indexed.rows(), {}, consume); }, d, ample);
  }

  void make_slabs(std::size_t least_fill) {
    index.drop_slabs();
    index.filter(stream.prefix, least_fill, {});
  }

  void match() {
    kernels.tally(stream, index, scratch, table, {});
    kernels.probe(stream, index, scratch, table, {});
  }

  [[nodiscard]] std::uint64_t matches() const {
    return std::accumulate(table.row(0), table.row(stream.rows), std::uint64_t{0});
  }

  Layer layer;
  Quarter streamed, indexed;
  CellWindow c, d;
  Kernels kernels;
  PlacementMaker maker;
  SlabPool pool;
  Index index;
  Stream stream;
  JoinScratch scratch;
  Table table;
};

template <class Step>
void repeat(benchmark::State& state, const Step& step) {
  for ([[maybe_unused]] const auto iteration : state) {
    step();
    benchmark::ClobberMemory();
  }
}

// Each of the two kernels checks the other.
void time_matching(benchmark::State& state, Fixture& fixture, std::size_t least_fill) {
  fixture.make_slabs(least_fill == only_tally ? only_probe : only_tally);
  fixture.match();
  const std::uint64_t expected = fixture.matches();
  fixture.make_slabs(least_fill);
  repeat(state, [&] { fixture.match(); });
  if (fixture.matches() != expected) return fail(state, "the tally and the probe disagree");
  state.counters["matches"] = {static_cast<double>(expected),
                               benchmark::Counter::kIsIterationInvariantRate};
}

// The table against itself, which has the size and the access pattern of a real pair.
void time_dot(benchmark::State& state, Fixture& fixture) {
  fixture.make_slabs(only_tally);
  fixture.match();
  DotSide side;
  const std::size_t size =
      std::min(fixture.stream.rows, fixture.table.width) / DotSide::tile * DotSide::tile;
  for (std::size_t row = 0; row < size; ++row) side.rows_opposite.push_back(fixture.table.row(row));
  side.weights.assign(size, 1);
  repeat(state, [&] { benchmark::DoNotOptimize(fixture.kernels.dot(side, side, max_dot_entry)); });
}

using Part = void (*)(benchmark::State&, Fixture&);

const bool registered = [] {
  const std::array<std::pair<std::string, Part>, 7> parts{{
      {"list", [](auto& state, auto& each) { repeat(state, [&] { each.list(); }); }},
      {"stream",
       [](auto& state, auto& each) { repeat(state, [&] { each.stream = each.compile(); }); }},
      {"tally_slabs",
       [](auto& state, auto& each) { repeat(state, [&] { each.make_slabs(only_tally); }); }},
      {"probe_slabs",
       [](auto& state, auto& each) { repeat(state, [&] { each.make_slabs(only_probe); }); }},
      {"tally", [](auto& state, auto& each) { time_matching(state, each, only_tally); }},
      {"probe", [](auto& state, auto& each) { time_matching(state, each, only_probe); }},
      {"dot", time_dot},
  }};
  for (const auto& [name, part] : parts) {
    for (const Simd simd : Simd::available()) {
      if (simd.is_scalar()) continue;
      const auto run = [simd, time = part](benchmark::State& state) {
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
