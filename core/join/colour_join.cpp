#include "core/join/colour_join.hpp"

#include <numeric>

#include "core/join/runs.hpp"
#include "core/stop.hpp"
#include "core/stopwatch.hpp"

namespace nqueens::join {
namespace {

// Leaves the first rows one square each, until what is left stands for more than `least` such
// parts. Returns for how many.
double keep_one_part(std::span<QuarterRow> rows, double least, std::mt19937_64& random) {
  double parts = 1;
  for (QuarterRow& row : rows) {
    if (parts > least) break;
    const int squares = std::max(std::popcount(row.allowed), 1);
    for (auto skip = random() % squares; skip > 0; --skip) row.allowed &= row.allowed - 1;
    row.allowed = lowest_bit(row.allowed);
    parts *= squares;
  }
  return parts;
}

// What is left of the rows around a leaf's first queens. The search is smallest if those with the
// fewest squares come first.
std::vector<QuarterRow> rows_around(std::vector<QuarterRow> rows, QuarterRows prefix,
                                    const Leaf& leaf) {
  Placement queens;
  for (std::size_t i = 0; i < prefix.size(); ++i) {
    queens = queens | prefix[i].queen(static_cast<int>(leaf.columns >> 4 * i & 15));
  }
  queens.columns = 0;  // the two quarters share no line
  for (QuarterRow& row : rows) row.allowed = row.free(queens);
  std::ranges::sort(rows, {}, [](const QuarterRow& row) { return std::popcount(row.allowed); });
  return rows;
}

// Whether a program for these streams will do: they must include the job's, at the same rows. In
// version 1, each task of a band often has a stream fewer than the last, and filling a few needless
// tables is quicker than compiling again. Each further strip makes those tables dearer.
bool can_stand_in(std::span<const Stream> streams, const Job& job, Tables tables) {
  const std::size_t strips = divide_up(job.indexed.cells->sets.size(), strip_cells);
  const std::size_t spare = job.may_spoil_other_rows ? job.streams.size() / (3 * strips) : 0;
  const auto fields = [](const Stream& each) {
    return std::tie(each.first_row, each.rows, each.cells);
  };
  return streams.size() <= job.streams.size() + spare &&
         streams.back().first_row + streams.back().table_rows() <= tables.rows &&
         std::ranges::includes(streams, job.streams, {}, fields, fields);
}

}  // namespace

ColourJoin::ColourJoin(const Kernels& kernels, Room room, const Steering& steering)
    : kernels_(kernels),
      room_(room),
      steering_(steering),
      maker_(kernels),
      index_(kernels.unit.block_cells),
      compiler_(kernels),
      matcher_(kernels),
      writer_(kernels) {}

void ColourJoin::fill(const Job& job, Tables tables, const std::stop_token& stop) {
  const Index::Source source = maker_.source(job.indexed.quarter.rows(job.indexed_rows), stop);
  index_.measure(source, *job.indexed.cells);
  writer_.begin_job(tables, job.indexed.cells->sets.size());
  if (index_.size() == 0) return writer_.end_job(job.streams, stop);
  Compiled& compiled = compiled_for(job, tables);
  const std::vector<Group>& groups = compiled.tactics.groups;
  const bool is_probed = compiled.tactics.method == Method::probe;
  const std::size_t loads = is_probed ? 1 : divide_up(index_.size(), room_.index);
  for (std::size_t load = 0; load < loads; ++load) {
    const std::size_t first = index_.size() * load / loads;
    const std::size_t last = index_.size() * (load + 1) / loads;
    if (!is_probed) index_.load(source, *job.indexed.cells, first, last);
    for (std::size_t number = 0; number < groups.size(); ++number) {
      run_group(compiled, number, stop, [&](const Program& program) {
        if (program.leaves.empty()) return;
        if (is_probed) return probe(job, tables, program, groups[number], stop);
        tally(program, groups[number], first, last, stop);
      });
    }
  }
  writer_.end_job(job.streams, stop);
}

ColourJoin::Compiled& ColourJoin::compiled_for(const Job& job, Tables tables) {
  const auto index_size = static_cast<double>(index_.size());
  for (Compiled& compiled : recent_) {
    const bool is_alike =
        index_size < 2 * compiled.index_size && compiled.index_size < 2 * index_size;
    if (is_alike && compiled.side == job.streamed && can_stand_in(compiled.streams, job, tables)) {
      if (&compiled != &recent_.back()) std::swap(compiled, recent_.back());
      recent_.back().is_reused = true;
      return recent_.back();
    }
  }
  const bool follows_reuse = recent_.size() == 2 && recent_.front().is_reused;
  if (recent_.size() == 2) recent_.erase(recent_.begin());
  recent_.push_back({job.streamed, job.streams, index_size,
                     choose_tactics(job, index_size, kernels_.unit, steering_), follows_reuse});
  return recent_.back();
}

void ColourJoin::run_group(Compiled& compiled, std::size_t number, const std::stop_token& stop,
                           const Compiler::Consumer& run) {
  if (number < compiled.programs.size()) return run(compiled.programs[number]);

  const Group& group = compiled.tactics.groups[number];
  const bool is_whole = compiler_.compile(compiled.side, group, room_.program, stop, run) == 1;
  const bool fits = compiled.bytes + compiler_.bytes() <= room_.program;
  const bool is_wanted = compiled.is_reused || compiled.follows_reuse;
  if (is_wanted && number == compiled.programs.size() && is_whole && fits) {
    compiled.programs.push_back(compiler_.copy());
    if (compiled.tactics.method == Method::tally) sort_into_runs(compiled.programs.back());
    compiled.bytes += compiler_.bytes();
  }
}

// A stretch lies in one block. Those of a block are equal, so that none is needlessly short.
std::size_t ColourJoin::end_of_stretch(std::size_t first, std::size_t last) const {
  const std::size_t size = std::min(last, index_.end_of(index_.block_of(first))) - first;
  return first + divide_up(size, divide_up(size, room_.stretch));
}

void ColourJoin::tally(const Program& program, const Group& group, std::size_t first,
                       std::size_t last, const std::stop_token& stop) {
  while (first < last) {
    const std::size_t end = end_of_stretch(first, last);
    const std::size_t first_cell = index_.block_of(first) * kernels_.unit.block_cells;
    const Block block = writer_.open_block(group.streams, first_cell);
    matcher_.tally(program, group.prefix, index_.stacks(first, end), block, stop);
    writer_.close_block(group.streams, first_cell);
    first = end;
  }
}

void ColourJoin::probe(const Job& job, Tables tables, const Program& program, const Group& group,
                       const std::stop_token& stop) {
  MatchCounter& counter = writer_.open_all(group.streams, stop);
  const std::vector<QuarterRow> rows = job.indexed.quarter.rows(job.indexed_rows);
  const QuarterRows avoided = QuarterRows(group.prefix).first(group.avoided);
  const auto avoided_columns = low_bits<std::uint64_t>(4 * static_cast<int>(group.avoided));
  for (auto first = program.leaves.begin(); first != program.leaves.end();) {
    const auto last = std::find_if(first, program.leaves.end(), [&](const Leaf& leaf) {
      return ((leaf.columns ^ first->columns) & avoided_columns) != 0;
    });
    maker_.make_stretches(rows_around(rows, avoided, *first), *job.indexed.cells, tables,
                          room_.stretch, stop, [&](ListView stretch) {
                            matcher_.probe(program, {first, last}, group, stretch, counter, stop);
                          });
    first = last;
  }
}

// The part is one group, some placements of its first rows, and for the tally one stretch.
double ColourJoin::sample(const Job& job, Tables tables, std::mt19937_64& random,
                          const std::stop_token& stop) {
  const double expected_size = expected_index_size(job);
  const Tactics expected = choose_tactics(job, expected_size, kernels_.unit, steering_);

  // The probe needs only the size of the index, which a part of a huge one tells well enough.
  std::vector<QuarterRow> indexed_rows = job.indexed.quarter.rows(job.indexed_rows);
  const double index_parts = keep_one_part(
      indexed_rows, expected.method == Method::tally ? 0 : expected_size / 32e6, random);
  const Stopwatch listing;
  const Index::Source source = maker_.source(indexed_rows, stop);
  index_.measure(source, *job.indexed.cells);
  if (index_.size() == 0) return listing.seconds() * index_parts / expected.cycles;
  const auto size = static_cast<double>(index_.size());
  const Tactics tactics = choose_tactics(job, index_parts * size, kernels_.unit, steering_);
  const bool is_probed = tactics.method == Method::probe;
  std::vector<double> cycles;
  cycles.reserve(tactics.groups.size());
  for (const Group& group : tactics.groups) cycles.push_back(group.cycles);
  Group group = tactics.groups[std::discrete_distribution<>(cycles.begin(), cycles.end())(random)];

  std::size_t first = 0;
  std::size_t last = index_.size();
  if (!is_probed) {
    const std::size_t chosen = random() % index_.size();
    for (last = 0; last <= chosen;) last = end_of_stretch(first = last, index_.size());
    index_.load(source, *job.indexed.cells, first, last);
  }
  const double seconds_listing = listing.seconds() * index_parts;
  const double stretches = is_probed ? 1 : index_parts * size / static_cast<double>(last - first);
  const double loads =
      is_probed ? 1 : std::ceil(index_parts * size / static_cast<double>(room_.index));

  const double program_parts =
      keep_one_part(group.prefix, group.cycles / stretches / (0.1 * cycles_per_second), random);

  // The first time round only touches the memory.
  writer_.begin_job(tables, job.indexed.cells->sets.size());
  double compiling = 0;
  double matching = 0;
  for (int round = 0; round < 2; ++round) {
    const Stopwatch both;
    matching = 0;
    compiler_.compile(job.streamed, group, room_.program, stop, [&](const Program& program) {
      const Stopwatch clock;
      is_probed ? probe(job, tables, program, group, stop)
                : tally(program, group, first, last, stop);
      matching += clock.seconds();
    });
    compiling = both.seconds() - matching;
    if (is_probed) writer_.open_all(group.streams, stop).finish();
    matching = both.seconds() - compiling;
  }
  const double group_seconds = program_parts * (compiling * loads + matching * stretches);
  const double groups = std::reduce(cycles.begin(), cycles.end()) / group.cycles;
  return (group_seconds * groups + seconds_listing * (1 + loads) / 2) / expected.cycles;
}

}  // namespace nqueens::join
