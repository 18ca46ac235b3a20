// One colour's tables on each target, against loops that test one pair of placements at a time.
#include "core/join/kernels/kernels.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "core/join/sum/budget.hpp"
#include "core/join/table/colour_join.hpp"
#include "core/join/table/plain_tally.hpp"
#include "core/join/table/runs.hpp"
#include "core/join/task_sum.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/targets.hpp"

using namespace nqueens;
using namespace nqueens::join;

namespace {

std::vector<Placement> plain_list(const Side& side, LineSet rows) {
  std::vector<Placement> list;
  for_each_placement(side.quarter.rows(rows), {}, [&](Placement placement) {
    if (side.buckets->bucket_of[placement.columns] != no_bucket) list.push_back(placement);
  });
  return list;
}

std::vector<Wide> tables_by_all_pairs(const Job& job, std::size_t rows) {
  std::vector<Wide> entries(Tables::size(rows, job.indexed.buckets->sets.size()));
  const Tables tables{entries.data(), rows};
  const std::vector<Placement> index = plain_list(job.indexed, job.indexed_rows);
  for (const Stream& stream : job.streams) {
    for (const Placement one : plain_list(job.streamed, stream.rows)) {
      const std::size_t bucket = job.streamed.buckets->bucket_of[one.columns];
      if (bucket >= stream.buckets) continue;
      for (const Placement other : index) {
        if (((one.sums & other.sums) | (one.differences & other.differences)) != 0) continue;
        ++*tables.at<Wide>(stream.first_row + bucket,
                           job.indexed.buckets->bucket_of[other.columns]);
      }
    }
  }
  return entries;
}

// A random set of `count` lines. It has the first and the last, where masks reach their edges.
LineSet lines_with_edges(int count, int lines, std::mt19937& random) {
  LineSet chosen = 1U | 1U << (lines - 1);
  while (std::popcount(chosen) < count) chosen |= 1U << random() % lines;
  return chosen;
}

// Up to 70 buckets, so more than one strip.
Side random_side(const Quarter& quarter, int queens, std::mt19937& random) {
  std::vector<LineSet> sets;
  for (int i = 0; i < 70; ++i) {
    const LineSet set =
        rotate_bits(lines_with_edges(queens, quarter.columns(), random), i % 3, quarter.columns());
    if (std::ranges::find(sets, set) == sets.end()) sets.push_back(set);
  }
  return {quarter, std::make_shared<BucketList>(sets, quarter.columns())};
}

// Three streams, each with fewer buckets than the one before, and `gap` rows between their tables.
Job random_job(int n, int indexed_queens, int streamed_queens, std::size_t gap,
               std::mt19937& random) {
  const Problem problem = Problem::plain(n);
  const int row_parity = static_cast<int>(random() % 2);
  const int column_parity = static_cast<int>(random() % 2);
  Job job{
      random_side(Quarter(problem, row_parity, column_parity), indexed_queens, random),
      lines_with_edges(indexed_queens, line_count(n, row_parity), random),
      random_side(Quarter(problem, row_parity ^ 1, column_parity ^ 1), streamed_queens, random)};
  for (std::size_t i = 0, row = 0; i < 3; ++i) {
    job.streams.push_back({lines_with_edges(streamed_queens, line_count(n, row_parity ^ 1), random),
                           divide_up(job.streamed.buckets->sets.size(), i + 1), row});
    row += job.streams.back().table_rows() + gap;
  }
  return job;
}

std::size_t rows_of(const Job& job) {
  return job.streams.back().first_row + job.streams.back().table_rows();
}

// The tables start with `stale` in every entry, as if an earlier job had left it.
template <class Number>
void check_filling(const Job& job, const std::vector<Wide>& expected, Number stale, Limits limits,
                   bool is_contrary = false) {
  const auto is_right = [](Wide count, Number entry) {
    return entry == std::min<Wide>(count, saturated<Number>);
  };
  test::on_every_target([&](Simd simd) {
    const Kernels kernels(simd);
    Buffer<Number> found;
    for (const TableOverrides& table :
         std::initializer_list<TableOverrides>{{Method::tally, 2, 2, is_contrary},
                                               {Method::tally, 3, 3, is_contrary},
                                               {Method::tally, 4, 4, is_contrary},
                                               {Method::grow}}) {
      found.assign(expected.size(), stale);
      ColourJoin(kernels, limits, table)
          .fill(job, {found.data(), rows_of(job), std::is_same_v<Number, Narrow>}, {});
      CHECK(std::equal(expected.begin(), expected.end(), found.data(), is_right));
    }
  });
}

constexpr Limits ample_limits = Budget::of(20, 8 * megabyte).limits;

// The slabs of one block in which every lane matches, and a leaf with one instruction that is run
// many times.
template <class Number>
struct Flood {
  explicit Flood(Simd simd) : kernels(simd) {
    const std::size_t bytes = kernels.unit.bytes;
    slabs.assign(slabs_at_once * planes_per_slab * bytes, 0);
    masks.reserve(slabs_at_once * masks_per_slab * bytes);
    table.assign((tile_rows + 1) * strip_width, 0);
    program.instructions.resize(1 + instructions_ahead);
  }

  [[nodiscard]] LeafWork work() const {
    return {&program, program.leaves.data(), slabs.data(), masks.data()};
  }

  Kernels kernels;
  Program program{2, {{0, 0, 1, 0, 1, 0}}, {{0, 0, 0, 1, 0}}, {{0, max_count_size}}, {}};
  Buffer<std::uint8_t> slabs, masks;
  Buffer<Number> table;
};

Spill spill_of_one_stack(const Kernels& kernels, std::size_t size) {
  Stacks stacks{nullptr, nullptr, {}, size};
  std::fill(stacks.bounds.begin() + 1, stacks.bounds.end(), size);
  Spill spill{};
  REQUIRE(kernels.plan_spill(stacks, 0, spill) == 0);
  return spill;
}

}  // namespace

TEST_CASE("both methods fill the tables of all pairs, for every n and every depth of prefix") {
  std::mt19937 random(1);
  for (int n = 4; n <= max_count_size; ++n) {
    CAPTURE(n);

    // One size has more rows than a pass can number.
    const std::size_t gap = n == 20 ? max_rows_in_pass * 5 / 8 : 0;
    const Job job = random_job(n, std::min(3, n / 2), std::min(4, n / 2), gap, random);
    const std::vector<Wide> expected = tables_by_all_pairs(job, rows_of(job));
    if (n >= 16) REQUIRE(std::ranges::max(expected) > 0);
    check_filling<Wide>(job, expected, gap == 0 ? 7 : 0, ample_limits);
    if (n % 3 == 0) check_filling<Wide>(job, expected, 7, ample_limits, true);
    if (n % 3 == 2) check_filling<Narrow>(job, expected, gap == 0 ? 7 : 0, ample_limits);
  }
}

TEST_CASE("counts that outgrow a byte are right in wide tables and saturated in narrow ones") {
  std::mt19937 random(3);
  const Job job = random_job(max_count_size, 5, 4, 0, random);
  const std::vector<Wide> expected = tables_by_all_pairs(job, rows_of(job));
  REQUIRE(std::ranges::max(expected) > saturated<Narrow>);

  // These stretches begin and end in the middle of buckets.
  const Limits tight_limits{
      .index = 2000, .stretch = 701, .program = ample_limits.program, .counts = 1};
  check_filling<Wide>(job, expected, 7, tight_limits);
  check_filling<Narrow>(job, expected, 7, tight_limits);
}

TEST_CASE_TEMPLATE("a kept program fills other rows only if allowed, and none past the end", Number,
                   Narrow, Wide) {
  std::mt19937 random(5);
  Job job = random_job(20, 3, 4, 0, random);
  for (int i = 0; i < 6; ++i) {
    job.streams.push_back({lines_with_edges(4, 10, random), tile_rows, rows_of(job)});
  }
  const std::size_t rows = rows_of(job);
  const std::vector<Wide> expected = tables_by_all_pairs(job, rows);
  test::on_every_target([&](Simd simd) {
    const Kernels kernels(simd);
    ColourJoin join(kernels, ample_limits, {Method::tally});
    Buffer<Number> found;
    const auto fills = [&](const Job& next, std::size_t its_rows, std::vector<Wide> wanted) {
      found.assign(expected.size(), 0);
      wanted.resize(expected.size());
      join.fill(next, {found.data(), its_rows, std::is_same_v<Number, Narrow>}, {});
      return std::equal(wanted.begin(), wanted.end(), found.data());
    };
    for (int use = 0; use < 3; ++use) CHECK(fills(job, rows, expected));
    Job fewer = job;
    fewer.streams.pop_back();
    fewer.may_spoil_other_rows = true;
    CHECK(fills(fewer, rows, expected));
    CHECK(fills(fewer, rows_of(fewer), tables_by_all_pairs(fewer, rows_of(fewer))));

    CHECK(fills(job, rows, expected));
    fewer.streams = {job.streams.begin() + 1, job.streams.end()};
    fewer.may_spoil_other_rows = false;
    CHECK(fills(fewer, rows, tables_by_all_pairs(fewer, rows)));
  });
}

TEST_CASE("the plain tally fills the tables of all pairs") {
  std::mt19937 random(6);
  const Job job = random_job(26, 5, 3, 0, random);
  const std::vector<Wide> expected = tables_by_all_pairs(job, rows_of(job));
  std::vector<Wide> found(expected.size());
  plain_tally(job, {found.data(), rows_of(job)});
  CHECK(found == expected);
}

TEST_CASE("each method fills its own strips and no others, also after a sample") {
  std::mt19937 random(7);
  const Job job = random_job(28, 4, 3, 0, random);
  Job wide = job;
  std::vector<LineSet> sets = job.indexed.buckets->sets;
  for (LineSet set = 0; sets.size() < 2 * strip_width + 5; ++set) {
    if (std::popcount(set) == 4 && job.indexed.buckets->bucket_of[set] == no_bucket)
      sets.push_back(set);
  }
  wide.indexed.buckets = std::make_shared<BucketList>(sets, job.indexed.quarter.columns());
  std::vector<Wide> wanted(Tables::size(rows_of(job), sets.size()));
  plain_tally(wide, {wanted.data(), rows_of(job)});
  test::on_every_target([&](Simd simd) {
    const Kernels kernels(simd);
    Tallier tallier(kernels, ample_limits, {});
    Grower grower(kernels, ample_limits.counts);
    Buffer<Wide> found;
    std::vector<std::size_t> tallied{1};
    std::vector<std::size_t> grown{0, 2};
    for (const bool grows_first : {false, true}) {
      found.assign(wanted.size(), 7);
      const Tables tables{found.data(), rows_of(job)};
      std::mt19937_64 sampling(1);
      CHECK(tallier.sample_seconds(wide, tallied, tables, sampling, {}) > 0);
      CHECK(grower.sample_seconds(wide, grown, 20, tables, sampling, {}) > 0);
      if (grows_first) grower.fill(wide, grown, tables, {});
      tallier.fill(wide, tallied, tables, {});
      if (!grows_first) grower.fill(wide, grown, tables, {});
      CHECK(std::equal(wanted.begin(), wanted.end(), found.data()));
      tallied.swap(grown);
    }
  });
}

TEST_CASE("growing reads a bucket from its mirror image, carries and all") {
  std::mt19937 random(8);
  for (int colour = 0; colour < 2; ++colour) {
    const Problem problem = Problem::plain(31);
    Job job{random_side(Quarter(problem, odd, colour), 5, random),
            lines_with_edges(5, 15, random),
            random_side(Quarter(problem, even, colour ^ 1), 4, random),
            {{lines_with_edges(4, 16, random), 20, 0}}};
    std::vector<LineSet> sets;
    for (const LineSet set : std::span(job.indexed.buckets->sets).first(11)) {
      for (const LineSet each : {set, reverse_bits(set, job.indexed.quarter.columns())}) {
        if (std::ranges::find(sets, each) == sets.end()) sets.push_back(each);
      }
    }
    job.indexed.buckets = std::make_shared<BucketList>(sets, job.indexed.quarter.columns());
    job.has_mirror_images = true;
    const std::vector<Wide> expected = tables_by_all_pairs(job, rows_of(job));
    REQUIRE(std::ranges::max(expected) > saturated<Narrow>);
    check_filling<Wide>(job, expected, 7, ample_limits);
  }
}

TEST_CASE("counts that stopped growing left behind do not reach the next job") {
  std::mt19937 random(9);
  const Job job = random_job(24, 4, 4, 0, random);
  const std::vector<Wide> expected = tables_by_all_pairs(job, rows_of(job));
  test::on_every_target([&](Simd simd) {
    static CountMatches* real = nullptr;
    static std::stop_source source;
    source = {};
    Kernels kernels(simd);
    real = std::exchange(kernels.count_matches, [](const ListView& waiting, const GrowingRow& next,
                                                   const ListView& scratch, std::uint8_t* counts,
                                                   std::vector<std::uint32_t>& carries) {
      source.request_stop();
      return real(waiting, next, scratch, counts, carries);
    });
    ColourJoin join(kernels, ample_limits, {Method::grow});
    Buffer<Wide> found;
    found.assign(expected.size(), 7);
    const Tables tables{found.data(), rows_of(job)};
    join.fill(job, tables, {});
    source = {};
    CHECK_THROWS_AS(join.fill(job, tables, source.get_token()), Cancelled);
    join.fill(job, tables, {});
    CHECK(std::equal(expected.begin(), expected.end(), found.data()));
  });
}

TEST_CASE("counts that a stopped job left in an open block do not reach the next job") {
  test::on_every_target([&](Simd simd) {
    const Kernels kernels(simd);
    const std::array<Stream, 1> streams{{{3, tile_rows, 0}}};
    Buffer<Wide> table;
    table.assign(tile_rows * strip_width, 7);
    TableWriter writer(kernels);
    for (const bool is_stopped : {false, true, false}) {
      writer.begin_job({table.data(), tile_rows}, strip_width);
      const Block block = writer.open_block(streams, 0);
      block.counts[3] += 5;
      if (is_stopped) continue;
      writer.close_block(streams, 0);
      CHECK(table[3] == 5);
    }
  });
}

TEST_CASE(
    "instructions with one row do not wrap the highest count, in runs or not, with a spill or "
    "not") {
  test::on_every_target([&](Simd simd) {
    for (std::uint32_t entries = 1; entries <= 2 * longest_run; ++entries) {
      Flood<Wide> flood(simd);
      flood.program.instructions.resize(entries + instructions_ahead);
      flood.program.passes[0].instructions = entries;
      const VectorUnit unit = flood.kernels.unit;
      const auto count_with = [&](std::size_t height, const Spill* last_slab) {
        Buffer<std::uint8_t> counts;
        counts.assign(unit.block_width, 127);
        std::uint8_t started = 0;
        WaitingRow waiting{};
        const Block block{counts.data(), flood.table.data(), &started, &waiting};
        LeafWork work = flood.work();
        work.spill = last_slab;
        flood.kernels.tally(work, height, block);
        flood.kernels.flush(block, 0, 1);
        return flood.table[0];
      };
      for (const bool has_runs : {false, true}) {
        if (has_runs) sort_into_runs(flood.program);
        for (std::size_t height = unit.slot_lanes; height <= unit.tallest_tally();
             height += unit.slot_lanes) {
          CHECK(count_with(height, nullptr) == 127 + entries * height);
          const std::size_t tallest_spill = unit.slot_lanes == lanes_per_byte ? 8 : 16;
          for (std::size_t spilt = unit.slot_lanes; spilt <= std::min(height, tallest_spill);
               spilt += unit.slot_lanes) {
            const std::size_t top = Spill::bytes_per_word * spilt;
            const Spill spill = spill_of_one_stack(flood.kernels, top);
            CHECK(count_with(height - spilt, &spill) == 127 + entries * (height - spilt + top));
          }
        }
      }
    }
  });
}

TEST_CASE("the tally carries from bytes to a wide table, and stops at its limit") {
  test::on_every_target([&](Simd simd) {
    const Flood<Wide> flood(simd);
    const std::size_t lanes = flood.kernels.unit.tallest_tally();
    Buffer<std::uint8_t> counts;
    counts.assign(flood.kernels.unit.block_width, 0);
    std::uint8_t started = 0;
    WaitingRow waiting{};
    const Block block{counts.data(), flood.table.data(), &started, &waiting};
    std::fill_n(flood.table.data(), strip_width, 7);  // left by an earlier job
    const auto total_after = [&](std::size_t calls) {
      for (std::size_t i = 0; i < calls; ++i) {
        flood.kernels.tally(flood.work(), lanes, block);
      }
      flood.kernels.flush(block, 0, 1);
      return flood.table[flood.kernels.unit.block_width - 1];
    };
    CHECK(total_after(101) == 101 * lanes);
    CHECK(total_after(saturated<Wide> / lanes) == saturated<Wide>);
  });
}

TEST_CASE("rows that fill in turn each get their own counts") {
  constexpr std::size_t rows = 2 * tile_rows;
  constexpr std::size_t calls = 101;
  const std::array<Stream, 2> streams{{{3, tile_rows, 0}, {5, tile_rows, tile_rows}}};
  test::on_every_target([&](Simd simd) {
    Flood<Wide> flood(simd);
    const VectorUnit unit = flood.kernels.unit;
    Pass& pass = flood.program.passes[0];
    pass.first_row = tile_rows - 1;  // so that both streams have rows that fill
    flood.program.instructions.clear();
    std::vector<std::size_t> expected(rows);
    for (const Instruction row : {0U, 1U, 2U, 1U, 2U, 2U}) {
      flood.program.instructions.push_back(row << 16);
      expected[pass.first_row + row] += calls * unit.tallest_tally();
    }
    pass.instructions = static_cast<std::uint32_t>(flood.program.instructions.size());
    flood.program.instructions.resize(pass.instructions + instructions_ahead);

    flood.table.assign(rows * strip_width, 7);
    TableWriter writer(flood.kernels);
    writer.begin_job({flood.table.data(), rows}, strip_width);
    const Block block = writer.open_block(streams, 0);
    for (std::size_t i = 0; i < calls; ++i) {
      flood.kernels.tally(flood.work(), unit.tallest_tally(), block);
    }
    writer.close_block(streams, 0);
    for (std::size_t row = 0; row < rows; ++row) {
      CHECK(flood.table[row * strip_width] == expected[row]);
      CHECK(flood.table[row * strip_width + unit.block_width - 1] == expected[row]);
    }
  });
}

TEST_CASE_TEMPLATE("the dot is exact up to its largest entry, and declines any larger", Number,
                   Narrow, Wide) {
  constexpr Wide largest = std::min<Wide>(max_dot_entry, saturated<Number> - 1);
  constexpr std::array<std::size_t, 2> rows{144, 80};
  std::mt19937 random(2);
  for (const bool is_extreme : {false, true}) {
    std::array<Buffer<Number>, 2> entries;
    std::array<std::vector<std::uint16_t>, 2> weights;
    std::array<WeightedTable, 2> sides{};
    const auto up_to = [&](unsigned most) {
      return static_cast<Number>(is_extreme ? most : random() % (most + 1));
    };
    for (const int side : {0, 1}) {
      entries[side].assign(Tables::size(rows[side], rows[1 - side]), 0);
      std::generate_n(std::back_inserter(weights[side]), rows[side],
                      [&] { return up_to(max_column_weight); });
      sides[side] = {{entries[side].data(), rows[side], std::is_same_v<Number, Narrow>},
                     weights[side]};
    }
    std::uint64_t expected = 0;
    for (std::size_t i = 0; i < rows[0]; ++i) {
      for (std::size_t j = 0; j < rows[1]; ++j) {
        const std::uint64_t one = *sides[0].table.at<Number>(i, j) = up_to(largest);
        const std::uint64_t other = *sides[1].table.at<Number>(j, i) = up_to(largest);
        expected += one * other * std::min(weights[0][i], weights[1][j]);
      }
    }
    test::on_every_target([&](Simd simd) {
      const Kernels kernels(simd);
      CHECK(kernels.dot(sides[0], sides[1], largest) == expected);
      for (const int side : {0, 1}) {
        for (const Number large : {Number{largest + 1}, saturated<Number>}) {
          Number& entry =
              *sides[side].table.at<Number>(random() % rows[side], random() % rows[1 - side]);
          const Number before = std::exchange(entry, large);
          CHECK(!kernels.dot(sides[0], sides[1], largest));
          entry = before;
        }
      }
    });
  }
}
