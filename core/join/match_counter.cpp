#include "core/join/match_counter.hpp"

#include <array>
#include <bit>
#include <utility>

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
  sizes_.assign(bins < fewest_bins ? 0 : bins, 0);
}

void MatchCounter::count(std::span<const std::uint32_t> places) const {
  if (tables_.is_narrow) return add_one_at(places, tables_.at<Narrow>(0, 0));
  add_one_at(places, tables_.at<Wide>(0, 0));
}

void MatchCounter::add(std::span<const std::uint32_t> places) {
  if (sizes_.empty()) return count(places);
  bins_.reserve(sizes_.size() * bin_room);
  for (std::size_t first = 0; first < places.size(); first += batch) {
    if (put_in_bins(places.subspan(first, std::min(batch, places.size() - first)))) {
      count_bins(full_bin);
    }
  }
}

// The places get their ranks in one loop and are stored in another. In a single loop, the CPU holds
// back each read of a bin's size until it knows where the place before went.
bool MatchCounter::put_in_bins(std::span<const std::uint32_t> places) {
  std::array<std::uint32_t, batch> ranks;
  std::uint32_t* const sizes = sizes_.data();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < places.size(); ++i) ranks[i] = sizes[places[i] / entries_per_bin]++;

  std::uint32_t* const bins = bins_.data();
  std::uint32_t any_rank = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < places.size(); ++i) {
    std::uint32_t* const to = bins + places[i] / entries_per_bin * bin_room + ranks[i];
    any_rank |= ranks[i];
    *to = places[i];
    __builtin_prefetch(to + 16, 1);  // the next cache line
  }
  static_assert(std::has_single_bit(full_bin));
  return any_rank >= full_bin;
}

void MatchCounter::count_bins(std::size_t least_size) {
  for (std::size_t bin = 0; bin < sizes_.size(); ++bin) {
    if (sizes_[bin] >= least_size) count({&bins_[bin * bin_room], std::exchange(sizes_[bin], 0)});
  }
}

}  // namespace nqueens::join
