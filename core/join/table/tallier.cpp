#include "core/join/table/tallier.hpp"

#include <numeric>

#include "core/join/cost/sampling.hpp"
#include "core/join/table/runs.hpp"
#include "core/stop.hpp"
#include "core/stopwatch.hpp"

namespace nqueens::join {
namespace {

// Whether a program for these streams will do: they must include the job's, at the same rows. In
// version 1, each task of a band often has a stream fewer than the last, and filling a few needless
// tables is quicker than compiling again. Each further strip makes those tables dearer. This
// saves 5% at n = 18, and nothing measurable from n = 20.
bool can_stand_in(std::span<const Stream> streams, const Job& job, Tables tables) {
  const std::size_t strips = job.strips();
  const std::size_t spare = job.may_spoil_other_rows ? job.streams.size() / (3 * strips) : 0;
  const auto fields = [](const Stream& each) {
    return std::tie(each.first_row, each.rows, each.buckets);
  };
  return streams.size() <= job.streams.size() + spare &&
         streams.back().first_row + streams.back().table_rows() <= tables.rows &&
         std::ranges::includes(streams, job.streams, {}, fields, fields);
}

// As if every strip were like these, which hold `size` placements.
double whole_index_size(const Job& job, std::size_t strips, std::size_t size) {
  return static_cast<double>(size * job.strips()) / static_cast<double>(strips);
}

}  // namespace

Tallier::Tallier(const Kernels& kernels, Limits limits, const TableOverrides& overrides)
    : kernels_(kernels),
      limits_(limits),
      overrides_(overrides),
      maker_(kernels),
      index_(kernels.unit.block_width),
      compiler_(kernels),
      matcher_(kernels),
      writer_(kernels) {}

void Tallier::fill(const Job& job, std::span<const std::size_t> strips, Tables tables,
                   const std::stop_token& stop) {
  const Index::Source source = maker_.source(job.indexed.quarter.rows(job.indexed_rows), stop);
  index_.measure(source, *job.indexed.buckets, strips);
  writer_.begin_job(tables, job.indexed.buckets->sets.size());
  if (index_.size() == 0) return writer_.end_job(job.streams, strips, stop);
  Compiled& compiled = compiled_for(job, strips.size(), tables);
  const std::vector<Group>& groups = compiled.groups;

  const std::size_t loads = divide_up(index_.size(), limits_.index);
  for (std::size_t load = 0; load < loads; ++load) {
    const std::size_t first = index_.size() * load / loads;
    const std::size_t last = index_.size() * (load + 1) / loads;
    index_.load(source, *job.indexed.buckets, first, last);
    for (std::size_t number = 0; number < groups.size(); ++number) {
      run_group(compiled, number, stop, [&](const Program& program) {
        if (program.leaves.empty()) return;

        tally(program, groups[number], first, last, stop);
      });
    }
  }
  writer_.end_job(job.streams, strips, stop);
}

Tallier::Compiled& Tallier::compiled_for(const Job& job, std::size_t strips, Tables tables) {
  const double index_size = whole_index_size(job, strips, index_.size());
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
                     choose_groups(job, index_size, kernels_.unit, overrides_), follows_reuse});
  return recent_.back();
}

void Tallier::run_group(Compiled& compiled, std::size_t number, const std::stop_token& stop,
                        const Compiler::Consumer& run) {
  if (number < compiled.programs.size()) return run(compiled.programs[number]);

  const Group& group = compiled.groups[number];
  const bool is_whole = compiler_.compile(compiled.side, group, limits_.program, stop, run) == 1;
  const bool fits = compiled.bytes + compiler_.bytes() <= limits_.program;
  const bool is_wanted = compiled.is_reused || compiled.follows_reuse;
  if (is_wanted && number == compiled.programs.size() && is_whole && fits) {
    compiled.programs.push_back(compiler_.copy());
    sort_into_runs(compiled.programs.back());
    compiled.bytes += compiler_.bytes();
  }
}

// A stretch lies in one block. Those of a block are equal, so that none is needlessly short.
std::size_t Tallier::end_of_stretch(std::size_t first, std::size_t last) const {
  const std::size_t size = std::min(last, index_.end_of(index_.block_of(first))) - first;
  return first + divide_up(size, divide_up(size, limits_.stretch));
}

void Tallier::tally(const Program& program, const Group& group, std::size_t first, std::size_t last,
                    const std::stop_token& stop) {
  while (first < last) {
    const std::size_t end = end_of_stretch(first, last);
    const std::size_t first_bucket = index_.block_of(first) * kernels_.unit.block_width;
    const Block block = writer_.open_block(group.streams, first_bucket);
    matcher_.tally(program, group.prefix, index_.stacks(first, end), block, stop);
    writer_.close_block(group.streams, first_bucket);
    first = end;
  }
}

// The sample is one group, some placements of its first rows, and one stretch.
double Tallier::sample_seconds(const Job& job, std::span<const std::size_t> strips, Tables tables,
                               std::mt19937_64& random, const std::stop_token& stop) {
  const Stopwatch listing;
  const Index::Source source = maker_.source(job.indexed.quarter.rows(job.indexed_rows), stop);
  index_.measure(source, *job.indexed.buckets, strips);
  if (index_.size() == 0) return listing.seconds();
  const std::size_t chosen = random() % index_.size();
  std::size_t first = 0;
  std::size_t last = 0;
  while (last <= chosen) last = end_of_stretch(first = last, index_.size());
  index_.load(source, *job.indexed.buckets, first, last);
  const double seconds_listing = listing.seconds();
  const double stretches = static_cast<double>(index_.size()) / static_cast<double>(last - first);
  const auto loads = static_cast<double>(divide_up(index_.size(), limits_.index));

  const std::vector<Group> groups = choose_groups(
      job, whole_index_size(job, strips.size(), index_.size()), kernels_.unit, overrides_);
  std::vector<double> times(groups.size());
  std::ranges::transform(groups, times.begin(), &Group::nanoseconds);
  Group group = groups[std::discrete_distribution<>(times.begin(), times.end())(random)];
  const double samples =
      keep_a_sample(group.prefix, group.nanoseconds / stretches / sample_nanoseconds, random);

  // The first time round only touches the memory.
  writer_.begin_job(tables, job.indexed.buckets->sets.size());
  double compiling = 0;
  double matching = 0;
  for (int round = 0; round < 2; ++round) {
    const Stopwatch both;
    matching = 0;
    compiler_.compile(job.streamed, group, limits_.program, stop, [&](const Program& program) {
      const Stopwatch clock;
      tally(program, group, first, last, stop);
      matching += clock.seconds();
    });
    compiling = both.seconds() - matching;
  }
  const double group_seconds = samples * (compiling * loads + matching * stretches);
  return group_seconds * std::reduce(times.begin(), times.end()) / group.nanoseconds +
         seconds_listing * (1 + loads) / 2;
}

}  // namespace nqueens::join
