#include "core/join/sum/fold.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "core/join/job.hpp"

namespace nqueens::join {
namespace {

// The column sets of one parity.
struct Mirror {
  int lines, parity;

  [[nodiscard]] LineSet reversed(LineSet set) const { return reverse_bits(set, lines); }

  // The lesser of the set and its twin.
  [[nodiscard]] LineSet kept(LineSet set) const {
    if (has_bit(set, parity == even ? 0 : lines - 1)) return set;
    return std::min(set, parity == even ? reversed(set) << 1 : reversed(set) >> 1);
  }
};

// Taking one side's twin reverses the other side, which may then need its twin too, and so on. Each
// such double step moves the queens two columns, always the same way, so the walk soon ends.
//
// This adds every streamed set that a walk from `set` could meet. With a given indexed set, the
// walk may end sooner.
void add_streamed_walk(Mirror mirror, LineSet set, std::vector<LineSet>& walk) {
  walk.push_back(mirror.kept(set));
  do {
    set = mirror.reversed(walk.back());
    walk.push_back(mirror.kept(set));
  } while (walk.back() != set);
}

struct WalkEnd {
  std::size_t step;  // in the streamed walk
  LineSet indexed;
};

// Where an indexed set leaves a streamed walk of `length` sets.
WalkEnd end_of_walk(Mirror mirror, LineSet set, std::size_t length) {
  for (std::size_t step = 1;; ++step) {
    const LineSet kept = mirror.kept(set);
    if (kept == set) return {step - 1, set};
    if (step + 1 == length) return {step, kept};
    set = mirror.reversed(kept);
  }
}

// Each set once, where it first comes.
std::vector<LineSet> distinct(std::span<const LineSet> sets, int lines) {
  std::vector<bool> is_listed(std::size_t{1} << lines);
  std::vector<LineSet> list;
  for (const LineSet set : sets) {
    if (!is_listed[set]) list.push_back(set);
    is_listed[set] = true;
  }
  return list;
}

std::vector<Fold::Segment> segments_for(std::span<const WalkEnd> row,
                                        const BucketList& folded_columns, Tables folded,
                                        Tables whole) {
  std::vector<Fold::Segment> segments;
  for (std::size_t bucket = 0; bucket < round_up(row.size(), strip_width);) {
    const WalkEnd first = row[std::min(bucket, row.size() - 1)];
    const std::size_t from = bucket < row.size() ? folded_columns.bucket_of[first.indexed] : 0;
    segments.push_back({static_cast<std::uint32_t>(first.step),
                        static_cast<std::uint32_t>(folded.offset_of(from)),
                        static_cast<std::uint32_t>(whole.offset_of(bucket))});

    // A segment stays within a strip of each table. The padding may get anything.
    const std::size_t most = std::min({Fold::Segment::length, strip_width - from % strip_width,
                                       strip_width - bucket % strip_width});
    const auto goes_on = [&](std::size_t i) {
      return bucket + i >= row.size() ||
             (row[bucket + i].step == first.step &&
              folded_columns.bucket_of[row[bucket + i].indexed] == from + i);
    };
    std::size_t length = 1;
    while (length < most && goes_on(length)) ++length;
    bucket += length;
  }
  return segments;
}

}  // namespace

std::int64_t place_for_unfolding(LineSet set, int lines) {
  if (set == 0) return 0;
  const int margin = std::countr_zero(set);
  const int width = static_cast<int>(std::bit_width(set)) - margin;
  const LineSet shape = set >> margin;
  const LineSet image = reverse_bits(shape, width);
  const int facing = (shape > image ? 1 : 0) + (shape == image ? 2 : 0);
  const std::int64_t kind = (width * lines + margin) * 3 + facing;
  return (kind << 32) + outwardness(shape, width) * (1 << max_lines) + std::min(shape, image);
}

Fold::Fold(int lines, int streamed_parity, std::span<const LineSet> streamed,
           std::span<const LineSet> indexed, std::size_t tables)
    : width_(round_up(indexed.size(), strip_width)) {
  const Mirror streamed_mirror{lines, streamed_parity};
  const Mirror indexed_mirror{lines, streamed_parity ^ 1};

  // Rows have the same segments if their walks are equally long, and both start with a twin or not.
  std::map<std::pair<bool, std::size_t>, std::size_t> kinds;
  std::vector<std::vector<WalkEnd>> ends;
  std::vector<LineSet> source_sets;
  for (const LineSet set : streamed) {
    const std::size_t first_source = source_sets.size();
    add_streamed_walk(streamed_mirror, set, source_sets);
    const bool is_reversed = source_sets[first_source] != set;
    const std::size_t length = source_sets.size() - first_source;
    const auto [kind, is_new] = kinds.try_emplace({is_reversed, length}, ends.size());
    rows_.push_back({first_source, kind->second});
    if (!is_new) continue;
    ends.emplace_back();
    for (const LineSet start : indexed) {
      ends.back().push_back(end_of_walk(
          indexed_mirror, is_reversed ? indexed_mirror.reversed(start) : start, length));
    }
  }
  rows_.resize(round_up(rows_.size(), tile_rows), Row{rows_.back()});

  streamed_ = distinct(source_sets, lines);
  const BucketList folded_rows(streamed_, lines);
  for (const LineSet set : source_sets) {
    sources_.push_back(folded_rows.bucket_of[set] * std::uint32_t{strip_width});
  }

  for (const std::vector<WalkEnd>& row : ends) {
    for (const WalkEnd end : row) indexed_.push_back(end.indexed);
  }
  indexed_ = distinct(indexed_, lines);
  std::ranges::sort(indexed_, {}, [&](LineSet set) { return place_for_unfolding(set, lines); });
  const BucketList folded_columns(indexed_, lines);

  folded_rows_ = tables * round_up(streamed_.size(), tile_rows);
  const Tables folded{nullptr, folded_rows_};
  const Tables whole{nullptr, rows_.size() + 1};
  for (const std::vector<WalkEnd>& row : ends) {
    segments_.push_back(segments_for(row, folded_columns, folded, whole));
  }
}

// A row lies in as many places as its table has strips, which is more than the CPU can foresee.
// Fetching them early saves 2 to 3% of a count of n = 24.
template <class Number>
void Fold::fetch_ahead(std::size_t row, const Number* folded, Number* to) const {
  constexpr std::size_t rows_ahead = 2;
  if (row + rows_ahead + 1 >= rows_.size()) return;
  const auto fetch_row = [](const Number* first, std::size_t rows, std::size_t columns) {
    for (std::size_t column = 0; column < columns; column += strip_width) {
      __builtin_prefetch(first + column * rows);
      if (sizeof(Number) > 1) __builtin_prefetch(first + column * rows + strip_width / 2);
    }
  };
  const Row* const later = &rows_[row + rows_ahead];
  for (std::size_t source = later[0].first_source; source < later[1].first_source; ++source) {
    fetch_row(folded + sources_[source], folded_rows_, indexed_.size());
  }
  fetch_row(to + rows_ahead * strip_width, rows_.size() + 1, width_);
}

template <class Number>
void Fold::copy_segments(const Number* folded, Number* to) const {
  for (std::size_t number = 0; number < rows_.size(); ++number) {
    fetch_ahead(number, folded, to);
    const Row row = rows_[number];
    const std::uint32_t* const sources = &sources_[row.first_source];
#pragma GCC unroll 2
    for (const Segment& segment : segments_[row.segments]) {
      std::memcpy(to + segment.to, folded + (sources[segment.source] + segment.from),
                  Segment::length * sizeof *to);
    }
    to += strip_width;
  }
}

Tables Fold::unfold(Tables folded, void* room) const {
  const Tables whole{room, rows_.size() + 1, folded.is_narrow};
  if (folded.is_narrow) {
    copy_segments(folded.at<Narrow>(0, 0), whole.at<Narrow>(0, 0));
  } else {
    copy_segments(folded.at<Wide>(0, 0), whole.at<Wide>(0, 0));
  }
  return whole;
}

}  // namespace nqueens::join
