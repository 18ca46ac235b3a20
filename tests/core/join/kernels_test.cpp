// Each kernel on each target, against loops that test one pair of placements at a time.
#include "core/join/kernels/kernels.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "tests/support/boards.hpp"
#include "tests/support/targets.hpp"

using namespace nqueens;
using namespace nqueens::join;

namespace {

constexpr std::size_t ample = std::size_t{1} << 26;

std::vector<Placement> plain_list(QuarterRows rows) {
  std::vector<Placement> list;
  for_each_placement(rows, {}, [&](Placement placement) { list.push_back(placement); });
  return list;
}

using Matches = std::map<std::pair<std::size_t, std::size_t>, std::size_t>;  // by pair of cells

// The white half of one pair (a, b), over all cells.
struct WhiteJoin {
  WhiteJoin(int n, int k, Rank a, Rank b)
      : layer(Problem::plain(n), k),
        streamed(layer.quarter(white, even, a)),
        indexed(layer.quarter(white, odd, b)),
        c(layer, white, even, 0, layer.cells(even, layer.row_sets(even).back())),
        d(layer, white, odd, 0, layer.cells(odd, layer.row_sets(even).back())) {}

  [[nodiscard]] Matches by_all_pairs() const {
    Matches matches;
    const std::vector<Placement> others = plain_list(indexed.rows());
    for (const Placement one : plain_list(streamed.rows())) {
      if (c.find(one.columns) >= c.size()) continue;
      for (const Placement other : others) {
        if (((one.sums & other.sums) | (one.differences & other.differences)) != 0) continue;
        ++matches[{c.find(one.columns), d.find(other.columns)}];
      }
    }
    return matches;
  }

  // Every indexed placement is listed `copies` times.
  [[nodiscard]] Matches by_kernels(Kernels kernels, int depth, std::size_t least_fill,
                                   std::size_t copies = 1) const {
    const int n = layer.problem().n;
    PlacementMaker maker(kernels);
    SlabPool pool(ample);
    Index index(kernels, pool, n);
    const auto source = [&](const PlacementMaker::Consumer& consume) {
      for (std::size_t i = 0; i < copies; ++i) maker.make(indexed.rows(), {}, consume);
    };
    index.list(source, d, ample);
    const Stream stream = make_stream({n, streamed.rows(), depth, c, ample}, {});
    index.filter(stream.prefix, least_fill, {});
    JoinScratch scratch;
    Table table;
    kernels.tally(stream, index, scratch, table, {});
    kernels.probe(stream, index, scratch, table, {});

    Matches matches;
    for (std::size_t cell = 0; cell < c.size(); ++cell) {
      for (std::size_t column = 0; column < index.cell_of_column().size(); ++column) {
        const std::size_t entry = table.row(stream.row_of_cell[cell])[column];
        if (entry != 0) matches[{cell, index.cell_of_column()[column]}] = entry;
      }
    }
    return matches;
  }

  Layer layer;
  Quarter streamed, indexed;
  CellWindow c, d;
};

constexpr std::size_t only_tally = 1;
constexpr std::size_t mixed = 24;
constexpr std::size_t only_probe = 1024;

}  // namespace

TEST_CASE("vectors make the same lists as plain recursion") {
  const Layer layer(Problem::plain(19), 5);
  using Fields = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;
  test::on_every_target([&](Simd simd) {
    const Kernels kernels(simd);
    for (const int colour : {white, black}) {
      const Quarter quarter = layer.quarter(colour, odd, 17);
      std::vector<Fields> expected;
      for (const auto [sums, differences, columns] : plain_list(quarter.rows())) {
        expected.emplace_back(sums, differences, columns);
      }
      std::vector<Fields> found;
      PlacementMaker(kernels).make(quarter.rows(), {}, [&](const PlacementList& batch) {
        for (std::size_t i = 0; i < batch.size; ++i) {
          found.emplace_back(batch.sums[i], batch.differences[i], batch.labels[i]);
        }
      });
      std::ranges::sort(expected);
      std::ranges::sort(found);
      REQUIRE(expected.size() > 1000);
      CHECK(found == expected);
    }
  });
}

TEST_CASE("a slab has a bit for each diagonal that a placement leaves free") {
  std::mt19937 random(2);
  test::on_every_target([&](Simd simd) {
    const Kernels kernels(simd);
    const std::size_t width = kernels.vector_bytes;
    for (const std::size_t n : {9U, 32U}) {
      std::vector<std::uint32_t> signatures(2 * kernels.lanes());
      for (std::uint32_t& signature : signatures) signature = static_cast<std::uint32_t>(random());
      Buffer<std::uint32_t> lengths;
      lengths.reserve(width);
      for (std::size_t slot = 0; slot < width; ++slot)
        lengths[slot] = static_cast<std::uint32_t>(random() % 20);
      Buffer<std::uint8_t> slab;
      slab.reserve(2 * n * width);
      kernels.transpose({signatures.data(), &signatures[kernels.lanes()], width, lengths.data(), 8},
                        n, slab.data());
      for (std::size_t plane = 0; plane < 2 * n; ++plane) {
        for (std::size_t slot = 0; slot < width; ++slot) {
          unsigned expected = 0;
          for (std::size_t row = 0; row < draft_rows && 8 + row < lengths[slot]; ++row) {
            const std::uint32_t signature =
                signatures[plane / n * kernels.lanes() + row * width + slot];
            expected |= (~signature >> plane % n & 1U) << row;
          }
          REQUIRE(slab[plane * width + byte_of_slot(slot, width)] == expected);
        }
      }
    }
  });
}

TEST_CASE("the tally and the probe find every match, at every depth") {
  for (const WhiteJoin& join :
       {WhiteJoin(18, 5, 70, 33), WhiteJoin(17, 4, 100, 9), WhiteJoin(18, 6, 3, 5)}) {
    const Matches expected = join.by_all_pairs();
    REQUIRE(!expected.empty());
    test::on_every_target([&](Simd simd) {
      const Kernels kernels(simd);
      for (int depth = 0; depth <= join.layer.k() - 2; ++depth) {
        for (const std::size_t least_fill : {only_tally, mixed, only_probe}) {
          CAPTURE(depth);
          CAPTURE(least_fill);
          CHECK(join.by_kernels(kernels, depth, least_fill) == expected);
        }
      }
    });
  }
}

TEST_CASE("entries pass 255 exactly, and stop at 65535 without wrapping") {
  const WhiteJoin join(10, 2, 3, 4);
  for (const std::size_t copies : {200U, 40000U}) {
    Matches expected = join.by_all_pairs();
    std::size_t largest = 0;
    for (auto& [cells, count] : expected) {
      largest = std::max(largest, count * copies);
      count = std::min<std::size_t>(count * copies, Table::saturated);
    }
    REQUIRE(largest > (copies == 200 ? 255 : 65535));
    test::on_every_target([&](Simd simd) {
      const Kernels kernels(simd);
      CHECK(join.by_kernels(kernels, 0, only_tally, copies) == expected);
      CHECK(join.by_kernels(kernels, 0, only_probe, copies) == expected);
    });
  }
}

TEST_CASE("the dot product is exact up to its limit, and declines beyond it") {
  constexpr std::array<std::size_t, 2> sizes{48, 72};
  std::mt19937 random(3);
  const auto below = [&](unsigned limit) { return static_cast<std::uint16_t>(random() % limit); };
  for (const bool all_at_limit : {false, true}) {
    std::array<std::vector<std::uint16_t>, 2> tables;
    std::array<DotSide, 2> sides;
    for (const int side : {0, 1}) {
      for (std::size_t i = 0; i < sizes[0] * sizes[1]; ++i) {
        tables[side].push_back(all_at_limit ? max_dot_entry : below(max_dot_entry));
      }
      for (std::size_t i = 0; i < sizes[side]; ++i) {
        sides[side].rows_opposite.push_back(&tables[side][i * sizes[side ^ 1]]);
        sides[side].weights.push_back(all_at_limit ? 4 : below(5));
      }
    }
    std::uint64_t expected = 0;
    for (std::size_t i = 0; i < sizes[0]; ++i) {
      for (std::size_t j = 0; j < sizes[1]; ++j) {
        expected += std::uint64_t{sides[0].rows_opposite[i][j]} * sides[1].rows_opposite[j][i] *
                    std::min(sides[0].weights[i], sides[1].weights[j]);
      }
    }
    test::on_every_target([&](Simd simd) {
      const Kernels kernels(simd);
      CHECK(kernels.dot(sides[0], sides[1], max_dot_entry) == expected);
      for (auto& table : tables) {
        const std::uint16_t kept = std::exchange(table.back(), max_dot_entry + 1);
        CHECK(!kernels.dot(sides[0], sides[1], max_dot_entry));
        table.back() = kept;
      }
    });
  }
}
