#include "core/join/colour_join.hpp"

#include <numeric>

#include "core/join/runs.hpp"
#include "core/stop.hpp"
#include "core/stopwatch.hpp"

namespace nqueens::join {
namespace {

// Leaves the row one of its squares, and returns how many it had.
int keep_one_square(QuarterRow& row, std::mt19937_64& random) {
  const int squares = std::max(std::popcount(row.allowed), 1);
  for (auto skip = random() % squares; skip > 0; --skip) row.allowed &= row.allowed - 1;
  row.allowed = lowest_bit(row.allowed);
  return squares;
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
  const std::size_t at_once = divide_up(index_.size(), divide_up(index_.size(), room_.index));
  for (std::size_t first = 0; first < index_.size(); first += at_once) {
    const std::size_t last = std::min(first + at_once, index_.size());
    index_.load(source, *job.indexed.cells, tables, first, last);
    for (std::size_t group = 0; group < compiled.tactics.groups.size(); ++group) {
      match_group(compiled, group, first, last, stop);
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
      ++recent_.back().uses;
      return recent_.back();
    }
  }
  if (recent_.size() == 2) recent_.erase(recent_.begin());
  recent_.push_back({job.streamed, job.streams, index_size,
                     choose_tactics(job, index_size, kernels_.unit, steering_)});
  return recent_.back();
}

void ColourJoin::match_group(Compiled& compiled, std::size_t number, std::size_t first,
                             std::size_t last, const std::stop_token& stop) {
  const Method method = compiled.tactics.method;
  const Group& group = compiled.tactics.groups[number];
  const auto run = [&](const Program& program) {
    for (std::size_t from = first; from < last && !program.leaves.empty();) {
      const std::size_t to = end_of_stretch(method, group, from, last);
      match(method, program, group, from, to, stop);
      from = to;
    }
  };
  if (number < compiled.programs.size()) return run(compiled.programs[number]);

  const bool is_whole = compiler_.compile(compiled.side, group, room_.program, stop, run) == 1;
  const bool fits = compiled.bytes + compiler_.bytes() <= room_.program;
  if (compiled.uses > 1 && number == compiled.programs.size() && is_whole && fits) {
    compiled.programs.push_back(compiler_.copy());
    if (method == Method::tally) sort_into_runs(compiled.programs.back());
    compiled.bytes += compiler_.bytes();
  }
}

// The tally takes a block at a time. Stretches are equal, so that none is needlessly short.
std::size_t ColourJoin::end_of_stretch(Method method, const Group& group, std::size_t first,
                                       std::size_t last) const {
  if (method == Method::tally) last = std::min(last, index_.end_of(index_.block_of(first)));
  const std::size_t longest = std::min(group.stretch, room_.stretch);
  return first + divide_up(last - first, divide_up(last - first, longest));
}

void ColourJoin::match(Method method, const Program& program, const Group& group, std::size_t first,
                       std::size_t last, const std::stop_token& stop) {
  if (method == Method::probe) {
    const Tables tables = writer_.open_all(group.streams, stop);
    return matcher_.probe(program, group.prefix, index_.view(first, last), tables, stop);
  }
  const std::size_t first_cell = index_.block_of(first) * kernels_.unit.block_cells;
  const Block block = writer_.open_block(group.streams, first_cell);
  matcher_.tally(program, group.prefix, index_.stacks(first, last), block, stop);
  writer_.close_block(group.streams, first_cell);
}

// The part is one group, some placements of its first rows, and one stretch of the index.
double ColourJoin::sample(const Job& job, Tables tables, std::mt19937_64& random,
                          const std::stop_token& stop) {
  const double expected_size = expected_index_size(job);
  const Tactics expected = choose_tactics(job, expected_size, kernels_.unit, steering_);

  // The probe's stretches are all alike, so a part of a huge index tells as much as the whole.
  std::vector<QuarterRow> indexed_rows = job.indexed.quarter.rows(job.indexed_rows);
  double index_parts = 1;
  for (QuarterRow& row : indexed_rows) {
    if (expected.method == Method::tally || expected_size / index_parts < 32e6) break;
    index_parts *= keep_one_square(row, random);
  }
  const Stopwatch listing;
  const Index::Source source = maker_.source(indexed_rows, stop);
  index_.measure(source, *job.indexed.cells);
  if (index_.size() == 0) return listing.seconds() * index_parts / expected.cycles;
  const auto size = static_cast<double>(index_.size());
  const Tactics tactics = choose_tactics(job, index_parts * size, kernels_.unit, steering_);
  const Method method = tactics.method;
  std::vector<double> cycles;
  cycles.reserve(tactics.groups.size());
  for (const Group& group : tactics.groups) cycles.push_back(group.cycles);
  Group group = tactics.groups[std::discrete_distribution<>(cycles.begin(), cycles.end())(random)];

  const std::size_t chosen = random() % index_.size();
  std::size_t first = 0;
  std::size_t last = 0;
  while (last <= chosen) last = end_of_stretch(method, group, first = last, index_.size());
  index_.load(source, *job.indexed.cells, tables, first, last);
  const double seconds_listing = listing.seconds() * index_parts;
  const double stretches = index_parts * size / static_cast<double>(last - first);
  const double loads = std::ceil(index_parts * size / static_cast<double>(room_.index));

  double program_parts = 1;
  for (QuarterRow& row : group.prefix) {
    if (group.cycles / stretches / program_parts < 0.1 * cycles_per_second) break;
    program_parts *= keep_one_square(row, random);
  }

  // The first time round only touches the memory.
  writer_.begin_job(tables, job.indexed.cells->sets.size());
  double compiling = 0;
  double matching = 0;
  for (int round = 0; round < 2; ++round) {
    const Stopwatch both;
    matching = 0;
    compiler_.compile(job.streamed, group, room_.program, stop, [&](const Program& program) {
      const Stopwatch clock;
      match(method, program, group, first, last, stop);
      matching += clock.seconds();
    });
    compiling = both.seconds() - matching;
  }
  const double group_seconds = program_parts * (compiling * loads + matching * stretches);
  const double groups = std::reduce(cycles.begin(), cycles.end()) / group.cycles;
  return (group_seconds * groups + seconds_listing * (1 + loads) / 2) / expected.cycles;
}

}  // namespace nqueens::join
