#include "core/join/table/grower.hpp"

#include <algorithm>
#include <utility>

#include "core/join/cost/constants.hpp"
#include "core/join/cost/sampling.hpp"
#include "core/stop.hpp"
#include "core/stopwatch.hpp"

namespace nqueens::join {
namespace {

constexpr std::size_t most_words = max_vector_bytes / sizeof(std::uint32_t);

// So that the counts of one bucket fill at least one vector.
constexpr int fewest_column_bits = 7;

// The first bucket of each sheaf. The padding of the last strip has sheaves too, which get zeros.
std::vector<std::size_t> sheaves_of(std::span<const std::size_t> strips) {
  std::vector<std::size_t> sheaves;
  for (const std::size_t strip : strips) {
    for (std::size_t first = 0; first < strip_width; first += sheaf_width) {
      sheaves.push_back(strip * strip_width + first);
    }
  }
  return sheaves;
}

template <class Number>
void clear_row(Tables sheaf, std::size_t row) {
  std::fill_n(sheaf.at<Number>(row, 0), sheaf_width, 0);
}

template <class Number>
void add_256(Number& entry) {
  entry = static_cast<Number>(std::min<unsigned>(entry + 256U, saturated<Number>));
}

}  // namespace

void Grower::fill(const Job& job, std::span<const std::size_t> strips, Tables tables,
                  const std::stop_token& stop) {
  indexed_rows_ = job.indexed.quarter.rows(job.indexed_rows);
  for_each_batch(job, stop, [&] {
    for (const std::size_t first : sheaves_of(strips)) {
      grow_sheaf(first);
      harvest_sheaf(first, tables);
    }
  });
}

double Grower::sample_seconds(const Job& job, std::span<const std::size_t> strips,
                              double least_samples, Tables tables, std::mt19937_64& random,
                              const std::stop_token& stop) {
  indexed_rows_ = job.indexed.quarter.rows(job.indexed_rows);
  const double samples = keep_a_sample(indexed_rows_, least_samples, random);
  const std::vector<std::size_t> sheaves = sheaves_of(strips);
  const std::size_t first = sheaves[random() % sheaves.size()];
  double seconds = 0;
  for_each_batch(job, stop, [&] {
    // This harvest only touches the memory.
    for (Yield& yield : yields_) yield.has_matches = true;
    harvest_sheaf(first, tables);
    const Stopwatch clock;
    grow_sheaf(first);
    const double growing = clock.seconds();
    harvest_sheaf(first, tables);
    seconds += clock.seconds() + growing * (samples - 1);
  });
  return seconds * static_cast<double>(sheaves.size());
}

template <class Visit>
void Grower::for_each_batch(const Job& job, const std::stop_token& stop, const Visit& visit) {
  job_ = &job;
  stop_ = &stop;
  indexed_bits_ = job.indexed.quarter.columns();
  streamed_bits_ = std::max(job.streamed.quarter.columns(), fewest_column_bits);

  list_harvest_rows();

  const std::size_t bytes_each = sheaf_width * harvest_.places;
  const std::size_t batches =
      divide_up(job.streams.size(), std::max<std::size_t>(count_bytes_ / bytes_each, 1));
  const std::size_t most = divide_up(job.streams.size(), batches);
  std::size_t zeros = std::exchange(zero_counts_, 0);
  if (zeros < most * bytes_each) counts_.assign(zeros = most * bytes_each, 0);
  yields_.assign(most, {});
  for (std::size_t first = 0; first < job.streams.size(); first += most) {
    streams_ = std::span(job.streams).subspan(first, std::min(most, job.streams.size() - first));
    list_stages();
    visit();
  }
  zero_counts_ = zeros;
}

void Grower::list_harvest_rows() {
  harvest_.places = std::size_t{1} << (streamed_bits_ - 1);
  transposed_.reserve(sheaf_width * harvest_.places);
  harvest_.transposed = transposed_.data();
  const BucketList& buckets = *job_->streamed.buckets;
  harvest_rows_.clear();
  for (const LineSet columns : buckets.sets) {
    harvest_rows_.push_back(
        {Harvest::offset_of(columns, kernels_.unit.bytes),
         Harvest::offset_of(reverse_bits(columns, buckets.columns), kernels_.unit.bytes)});
  }
  harvest_.rows = harvest_rows_;
}

void Grower::list_stages() {
  tree_.build(job_->streamed.quarter, streams_);
  stages_.clear();
  for (const RowTree::Node& node : tree_.nodes()) {
    stages_.push_back({{node.last, streamed_bits_},
                       indexed_rows_.size() + std::popcount(node.rows),
                       node.first_child,
                       node.next_sibling});
  }
  for (std::size_t depth = indexed_rows_.size(); depth > 0; --depth) {
    stages_.push_back(
        {{indexed_rows_[depth - 1], indexed_bits_}, depth, stages_.size() - 1, RowTree::none});
  }

  // The last vector of parents can add a vector of states, and one more may be written past those.
  constexpr std::size_t room = cost::states_at_once + 3 * most_words;
  waiting_.reserve((3 * stages_.size() - 2 * streams_.size()) * room);
  std::uint32_t* next = waiting_.data();
  for (Stage& stage : stages_) {
    stage.waiting.labels = std::exchange(next, next + room);
    if (stage.first_child == RowTree::none) continue;
    stage.waiting.sums = std::exchange(next, next + room);
    stage.waiting.differences = std::exchange(next, next + room);
  }
}

// Each bucket that is grown takes the next lane of the counts. One whose mirror image is earlier in
// the sheaf is not grown, but read from that lane.
void Grower::grow_sheaf(std::size_t first_bucket) {
  const std::vector<LineSet>& sets = job_->indexed.buckets->sets;
  harvest_.own_lanes.fill(Harvest::no_lane);
  harvest_.mirror_lanes.fill(Harvest::no_lane);
  std::array<LineSet, sheaf_width> grown{};
  std::uint8_t lanes = 0;
  for (std::size_t i = 0; i < sheaf_width && first_bucket + i < sets.size(); ++i) {
    const LineSet set = sets[first_bucket + i];
    const auto image =
        std::ranges::find(grown.begin(), grown.begin() + lanes, reverse_bits(set, indexed_bits_)) -
        grown.begin();
    if (job_->has_mirror_images && image < lanes) {
      harvest_.mirror_lanes[i] = static_cast<std::uint8_t>(image);
    } else {
      harvest_.own_lanes[i] = lanes;
      grown[lanes++] = set;
    }
  }

  // A waiting label holds two sets of columns, so on a large board it has few bits for the bucket.
  const std::size_t together = std::size_t{1} << (32 - 2 * std::max(indexed_bits_, streamed_bits_));
  for (first_lane_ = 0; first_lane_ < lanes; first_lane_ += together) {
    grow_buckets(std::span(grown).subspan(first_lane_, std::min(together, lanes - first_lane_)));
  }
}

// States of different buckets mix in the waiting lists. So only a few buckets start at a time, and
// all their placements are made before the next ones start. Matches then fall in the counts of few
// buckets at once, which fit in the cache.
void Grower::grow_buckets(std::span<const LineSet> column_sets) {
  const std::size_t at_once =
      std::max<std::size_t>(cost::bytes_for_counts / (streams_.size() * harvest_.places), 1);
  for (std::size_t first = 0; first < column_sets.size(); first += at_once) {
    const ListView roots =
        children_[0].room_for(sheaf_width).range(0, std::min(at_once, column_sets.size() - first));
    std::fill_n(roots.labels, sheaf_width + most_words, label_of_no_state);
    for (std::size_t i = 0; i < roots.size; ++i) {
      const auto bucket = static_cast<std::uint32_t>(first + i);
      roots.sums[i] = roots.differences[i] = 0;
      roots.labels[i] = bucket << indexed_bits_ | (low_bits(indexed_bits_) ^ column_sets[bucket]);
    }
    feed(stages_.size() - 1, roots);
    empty_stages_from(tree_.nodes().size());
  }
  empty_stages_from(0);
}

void Grower::empty_stages_from(std::size_t first_stage) {
  for (std::size_t number = stages_.size(); number-- > first_stage;) {
    while (stages_[number].waiting.size > 0) sweep(number);
  }
}

// Offers the parents to a stage and its siblings.
void Grower::feed(std::size_t first_stage, ListView parents) {
  // The tree's root has no row. It is where states pass from one quarter to the other, whose
  // columns are all still free.
  if (first_stage == tree_.nodes().size() - 1) {
    for (const int from = indexed_bits_, to = streamed_bits_;
         std::uint32_t & label : std::span(parents.labels, parents.size)) {
      label = label >> from << to;
    }
    first_stage = stages_[first_stage].first_child;
  }
  for (std::size_t number = first_stage; number != RowTree::none;
       number = stages_[number].next_sibling) {
    Stage& stage = stages_[number];
    for (std::size_t used = 0; used < parents.size;) {
      const Enlisted enlisted = kernels_.enlist(parents.range(used, parents.size), stage.next,
                                                stage.waiting, cost::states_at_once);
      used += enlisted.parents_taken;
      stage.waiting.size = enlisted.waiting;
      while (stage.waiting.size >= cost::states_at_once) sweep(number);
    }
  }
}

void Grower::sweep(std::size_t number) {
  throw_if_stopped(*stop_);
  Stage& stage = stages_[number];
  const ListView children = children_[stage.depth]
                                .room_for(cost::states_at_once + most_words)
                                .range(0, stage.waiting.size);
  if (number >= streams_.size()) {
    stage.waiting.size = kernels_.grow(stage.waiting, stage.next, children);
    return feed(stage.first_child, children);
  }
  yields_[number].has_matches = true;
  std::vector<std::uint32_t>& carries = yields_[number].carries;
  const std::size_t old_carries = carries.size();
  const auto skipped = static_cast<std::uint32_t>(first_lane_ * harvest_.places);
  stage.waiting.size = kernels_.count_matches(stage.waiting, stage.next, children,
                                              counts_of(number) + skipped, carries);
  for (std::uint32_t& place : std::span(carries).subspan(old_carries)) place += skipped;
}

void Grower::harvest_sheaf(std::size_t first_bucket, Tables tables) {
  for (std::size_t number = 0; number < streams_.size(); ++number) {
    const Stream& stream = streams_[number];
    Tables sheaf = tables;
    sheaf.entries = tables.address(stream.first_row, first_bucket);
    Yield& yield = yields_[number];
    const std::size_t rows = yield.has_matches ? stream.buckets : 0;
    if (std::exchange(yield.has_matches, false))
      kernels_.harvest(counts_of(number), harvest_, rows, sheaf);
    for (std::size_t row = rows; row < stream.table_rows(); ++row) {
      sheaf.is_narrow ? clear_row<Narrow>(sheaf, row) : clear_row<Wide>(sheaf, row);
    }
    for (const std::uint32_t place : yield.carries) add_carry(stream, place, sheaf);
    yield.carries.clear();
  }
}

void Grower::add_carry(const Stream& stream, std::uint32_t place, Tables sheaf) const {
  const BucketList& streamed = *job_->streamed.buckets;
  const std::size_t lane = place / harvest_.places;
  LineSet columns = place << 1 & low_bits(streamed_bits_);
  if (std::popcount(columns) < std::popcount(stream.rows)) columns |= 1;
  const auto add = [&](const auto& lanes, LineSet set) {
    const std::size_t bucket = std::ranges::find(lanes, lane) - lanes.begin();
    const std::size_t row = streamed.bucket_of[set];
    if (bucket == sheaf_width || row >= stream.buckets) return;
    sheaf.is_narrow ? add_256(*sheaf.at<Narrow>(row, bucket))
                    : add_256(*sheaf.at<Wide>(row, bucket));
  };
  add(harvest_.own_lanes, columns);
  add(harvest_.mirror_lanes, reverse_bits(columns, streamed.columns));
}

}  // namespace nqueens::join
