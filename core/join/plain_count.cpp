#include "core/join/plain_count.hpp"

#include <algorithm>
#include <limits>

#include "core/stop.hpp"
#include "core/stopwatch.hpp"

namespace nqueens::join {
namespace {

// Each colour has one quarter on c's columns and one on d's. White has a's rows on c's columns.
class ColourSearch {
 public:
  ColourSearch(const Sum& sum, const Round& round, LineSet a, int colour)
      : flip_(colour == white ? 0 : ~LineSet{0}),
        all_of_d_(low_bits(line_count(sum.problem->n, sum.d_parity))) {
    const int b_columns = sum.d_parity ^ colour;
    on_c_ = Quarter(*sum.problem, round.b_parity ^ 1, b_columns ^ 1).rows(a ^ flip_);
    on_d_ = Quarter(*sum.problem, round.b_parity, b_columns).rows(round.b ^ flip_);
    if (colour == black) on_c_.swap(on_d_);
  }

  // Calls visit(d) for each placement of this colour that goes with the white columns c.
  template <class Visit>
  void for_each(LineSet c, const std::stop_token& stop, const Visit& visit) const {
    throw_if_stopped(stop);
    for_each_placement(on_c_, {.columns = ~(c ^ flip_)}, [&](Placement first) {
      throw_if_stopped(stop);
      for_each_placement(on_d_, {first.sums, first.differences},
                         [&](Placement both) { visit((both.columns ^ flip_) & all_of_d_); });
    });
  }

  // The same for one d, as a number. It gives up when the time is over.
  [[nodiscard]] std::optional<std::uint64_t> count(LineSet c, LineSet d, double seconds,
                                                   const std::stop_token& stop) const {
    constexpr unsigned placements_between_clocks = 16;
    const Stopwatch clock;
    bool is_late = false;
    unsigned placements = 0;
    std::uint64_t ways = 0;
    for_each_placement(on_c_, {.columns = ~(c ^ flip_)}, [&](Placement first) {
      throw_if_stopped(stop);
      if (is_late) return;
      for_each_placement(on_d_, {first.sums, first.differences, ~(d ^ flip_)},
                         [&](Placement) { ++ways; });
      is_late = ++placements % placements_between_clocks == 0 && clock.seconds() > seconds;
    });
    return is_late ? std::nullopt : std::optional(ways);
  }

  // What for_each takes, from a few of the placements on c.
  double sample_seconds(LineSet c, std::mt19937_64& random, const std::stop_token& stop) const {
    constexpr int samples = 8;
    std::vector<Placement> firsts;
    for_each_placement(on_c_, {.columns = ~(c ^ flip_)}, [&](Placement first) {
      throw_if_stopped(stop);
      firsts.push_back({first.sums, first.differences});
    });
    std::vector<std::uint64_t> ways(all_of_d_ + 1);
    const Stopwatch clock;
    for (int i = 0; i < samples && !firsts.empty(); ++i) {
      throw_if_stopped(stop);
      for_each_placement(on_d_, firsts[random() % firsts.size()],
                         [&](Placement both) { ++ways[both.columns]; });
    }
    return clock.seconds() * static_cast<double>(firsts.size()) / samples;
  }

 private:
  std::vector<QuarterRow> on_c_, on_d_;
  LineSet flip_, all_of_d_;
};

Count plain_term(const Sum& sum, const Round& round, LineSet a, int largest_key,
                 const std::stop_token& stop) {
  const ColourSearch white_search(sum, round, a, white);
  const ColourSearch black_search(sum, round, a, black);
  std::vector<unsigned> d_weight(std::size_t{1} << line_count(sum.problem->n, sum.d_parity));
  for (const ColumnSet& d : sum.d) d_weight[d.lines] = d.weight(largest_key);
  std::vector<std::uint64_t> white_ways(d_weight.size());
  std::vector<LineSet> reached;
  Count total;
  for (const ColumnSet& c : sum.c.first(sets_up_to(sum.c, largest_key))) {
    white_search.for_each(c.lines, stop, [&](LineSet d) {
      if (white_ways[d]++ == 0) reached.push_back(d);
    });
    if (reached.empty()) continue;
    for (const LineSet d : reached) white_ways[d] *= std::min(c.weight(largest_key), d_weight[d]);
    black_search.for_each(c.lines, stop, [&](LineSet d) { total += white_ways[d]; });
    for (const LineSet d : reached) white_ways[d] = 0;
    reached.clear();
  }
  return total;
}

}  // namespace

Count plain_value(const Sum& sum, const std::stop_token& stop) {
  Count total;
  for (const Round& round : sum.rounds) {
    for (std::size_t i = 0; i < round.terms.size(); ++i) {
      const auto [a, weight] = round.terms[i];
      if (weight == 0) continue;
      total += plain_term(sum, round, a, sum.largest_keys[i], stop) * weight;
    }
  }
  return total;
}

double sample_plain_seconds(const Sum& sum, std::mt19937_64& random, const std::stop_token& stop) {
  constexpr int samples = 8;
  double seconds = 0;
  for (int i = 0; i < samples; ++i) {
    const Round& round = sum.rounds[random() % sum.rounds.size()];
    const std::size_t term = random() % round.terms.size();
    const std::size_t sets = sets_up_to(sum.c, sum.largest_keys[term]);
    if (round.terms[term].weight == 0 || sets == 0) continue;
    const LineSet c = sum.c[random() % sets].lines;
    for (const int colour : {white, black}) {
      seconds +=
          static_cast<double>(sets) *
          ColourSearch(sum, round, round.terms[term].a, colour).sample_seconds(c, random, stop);
    }
  }
  return seconds * static_cast<double>(sum.rounds.size() * sum.largest_keys.size()) / samples;
}

std::optional<std::uint64_t> plain_entry(const Sum& sum, const Round& round, Entry entry,
                                         int colour, double seconds, const std::stop_token& stop) {
  return ColourSearch(sum, round, entry.a, colour).count(entry.c, entry.d, seconds, stop);
}

Count plain_product(const Sum& sum, const Round& round, Entry entry, const std::stop_token& stop) {
  constexpr double no_limit = std::numeric_limits<double>::infinity();
  return Count(plain_entry(sum, round, entry, white, no_limit, stop).value()) *
         plain_entry(sum, round, entry, black, no_limit, stop).value();
}

}  // namespace nqueens::join
