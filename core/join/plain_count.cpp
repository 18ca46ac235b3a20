#include "core/join/plain_count.hpp"

#include <algorithm>
#include <optional>

#include "core/count_math.hpp"
#include "core/plan.hpp"

namespace nqueens::join {
namespace {

// Each colour has one quarter on the even columns and one on the odd.
class ColourSearch {
 public:
  ColourSearch(const Layer& layer, int colour, Rank a, Rank b)
      : on_c_(quarter(layer, colour, colour, a, b)),
        on_d_(quarter(layer, colour, colour ^ 1, a, b)),
        flip_(colour == white ? 0 : ~LineSet{0}),
        all_of_d_(low_bits(layer.lines(odd))) {}

  // Calls visit(d) for each placement of this colour that goes with the white columns c and d:
  // for every d, or only for the one given.
  template <class Visit>
  void for_each(LineSet c, std::optional<LineSet> d, const std::stop_token& stop,
                const Visit& visit) const {
    const LineSet barred = d ? ~(*d ^ flip_) : 0;
    for_each_placement(on_c_.rows(), {.columns = ~(c ^ flip_)}, [&](Placement first) {
      throw_if_stopped(stop);
      for_each_placement(on_d_.rows(), {first.sums, first.differences, barred},
                         [&](Placement both) { visit((both.columns ^ flip_) & all_of_d_); });
    });
  }

 private:
  static Quarter quarter(const Layer& layer, int colour, int row_parity, Rank a, Rank b) {
    return layer.quarter(colour, row_parity, row_parity == even ? a : b);
  }

  Quarter on_c_, on_d_;
  LineSet flip_, all_of_d_;
};

Count pair_value(const Layer& layer, Rank a, Rank b, const std::stop_token& stop) {
  if (layer.pair_weight(a, b) == 0) return 0;
  const ColourSearch white_search(layer, white, a, b);
  const ColourSearch black_search(layer, black, a, b);
  const std::vector<Cell>& cell_of = layer.cell_of(odd);
  std::vector<std::uint64_t> white_ways(cell_of.size());
  std::vector<LineSet> reached;
  Count total;
  const std::size_t cells = layer.cells(even, a);
  for (Cell c = 0; c < cells; ++c) {
    white_search.for_each(layer.columns(even, c), {}, stop, [&](LineSet d) {
      if (white_ways[d]++ == 0) reached.push_back(d);
    });
    if (reached.empty()) continue;
    const unsigned c_weight = layer.cell_weight(even, a, c);
    for (const LineSet d : reached) {
      white_ways[d] *=
          cell_of[d] == no_cell ? 0 : std::min(c_weight, layer.cell_weight(odd, a, cell_of[d]));
    }
    black_search.for_each(layer.columns(even, c), {}, stop,
                          [&](LineSet d) { total += white_ways[d]; });
    for (const LineSet d : reached) white_ways[d] = 0;
    reached.clear();
  }
  return multiply(total, layer.pair_weight(a, b));
}

}  // namespace

Count plain_value(const Tile& tile, const std::stop_token& stop) {
  Count total;
  for (const Rank a : tile.a) {
    for (const Rank b : tile.b) {
      throw_if_stopped(stop);
      total += pair_value(*tile.layer, a, b, stop);
    }
  }
  return total;
}

Count plain_cell_count(const Layer& layer, Rank a, Rank b, Cell c, Cell d,
                       const std::stop_token& stop) {
  std::array<std::uint64_t, 2> ways{};
  for (const int colour : {white, black}) {
    ColourSearch(layer, colour, a, b)
        .for_each(layer.columns(even, c), layer.columns(odd, d), stop,
                  [&](LineSet) { ++ways[colour]; });
  }
  return multiply(ways[white], ways[black]);
}

}  // namespace nqueens::join
