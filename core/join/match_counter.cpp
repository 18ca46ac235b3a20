#include "core/join/match_counter.hpp"

namespace nqueens::join {
namespace {

template <class Number>
void add_one(Number& entry) {
  if (++entry == 0) [[unlikely]] {
    entry = saturated<Number>;
  }
}

// A bin's entries are fetched well ahead. A few places at a time are not worth that.
template <class Number>
void add_one_at(std::span<const std::uint32_t> places, Number* table) {
  constexpr std::size_t ahead = 256;
  const std::size_t fetched = places.size() < 8 * ahead ? 0 : places.size() - ahead;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < fetched; ++i) {
    __builtin_prefetch(table + places[i + ahead], 1, 2);
    add_one(table[places[i]]);
  }
#pragma GCC unroll 4
  for (const std::uint32_t place : places.subspan(fetched)) add_one(table[place]);
}

}  // namespace

void MatchCounter::start(Tables tables, std::size_t entries) {
  tables_ = tables;
  const std::size_t bins = divide_up(entries, entries_per_bin);
  ends_.resize(bins < fewest_bins ? 0 : bins);
  for (std::size_t bin = 0; bin < ends_.size(); ++bin) {
    ends_[bin] = static_cast<std::uint32_t>(bin * bin_room);
  }
}

void MatchCounter::count(std::span<const std::uint32_t> places) const {
  if (tables_.is_narrow) return add_one_at(places, tables_.at<Narrow>(0, 0));
  add_one_at(places, tables_.at<Wide>(0, 0));
}

void MatchCounter::add(std::span<const std::uint32_t> places) {
  if (ends_.empty()) return count(places);
  bins_.reserve(ends_.size() * bin_room);
  std::uint32_t* const bins = bins_.data();
  std::uint32_t* const ends = ends_.data();
#pragma GCC unroll 4
  for (const std::uint32_t place : places) {
    std::uint32_t& end = ends[place / entries_per_bin];
    const std::size_t at = end;
    end = static_cast<std::uint32_t>(at + 1);
    bins[at] = place;
    __builtin_prefetch(bins + at + 16, 1);  // the next cache line
    if ((at + 1) % bin_room == 0) [[unlikely]] {
      end -= bin_room;
      count({bins + end, bin_room});
    }
  }
}

void MatchCounter::finish() {
  for (std::uint32_t& end : ends_) {
    const std::uint32_t size = end % bin_room;
    end -= size;
    if (size > 0) count({&bins_[end], size});
  }
}

}  // namespace nqueens::join
