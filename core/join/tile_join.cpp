#include "core/join/tile_join.hpp"

#include "core/count_math.hpp"
#include "core/join/crowding.hpp"
#include "core/join/model.hpp"
#include "core/join/plain_count.hpp"
#include "core/plan.hpp"

namespace nqueens::join {
namespace {

bool can_contribute(const Layer& layer, Rank a, Rank b) {
  return layer.pair_weight(a, b) != 0 &&
         !is_overcrowded(layer, layer.set(even, a), layer.set(odd, b));
}

bool can_contribute(const Tile& tile) {
  return std::ranges::any_of(tile.a, [&](Rank a) {
    return std::ranges::any_of(tile.b, [&](Rank b) { return can_contribute(*tile.layer, a, b); });
  });
}

}  // namespace

TileJoin::TileJoin(int n, Simd simd, std::uint64_t memory, StreamCache& cache, Tuning tuning)
    : kernels_(simd),
      budget_(memory),
      tuning_(tuning),
      cache_(cache),
      maker_(kernels_),
      pool_(budget_.slabs),
      work_{{{kernels_, pool_, n}, {kernels_, pool_, n}}} {}

Count TileJoin::value(const Tile& tile, const std::stop_token& stop) {
  const Layer& layer = *tile.layer;
  if (!can_contribute(tile)) return 0;
  // A stream needs a row for its head and one for its tail. Only tiny boards have fewer.
  if (layer.queens(white, even) < 2 || layer.queens(black, even) < 2) {
    return plain_value(tile, stop);
  }
  if (band_.data() != tile.a.data() || band_.size() != tile.a.size()) {
    band_ = tile.a;
    split_ = choose_split(tile, kernels_.unit(), budget_, tuning_.windows);
  }
  for (;;) {
    try {
      return value_in_parts(tile, stop);
    } catch (const OverBudget&) {
      split_further(tile);
    }
  }
}

Count TileJoin::value_in_parts(const Tile& tile, const std::stop_token& stop) {
  Count total;
  for (auto rest = tile.a; !rest.empty();) {
    const Tile part{tile.layer, rest.first(std::min(rest.size(), split_.width)), tile.b};
    rest = rest.subspan(part.a.size());
    if (!can_contribute(part)) continue;
    for (window_ = 0; window_ < split_.windows * split_.windows; ++window_) {
      prepare_streams(part, stop);
      for (const Rank b : part.b) total += value_with(part, b, stop);
    }
  }
  return total;
}

void TileJoin::split_further(const Tile& tile) {
  const bool streams_did_not_fit = !key_;
  if (streams_did_not_fit && split_.width > 1) {
    split_.width = (split_.width + 1) / 2;
  } else if (static_cast<std::size_t>(split_.windows) < most_cells(tile)) {
    split_.windows += (split_.windows + 1) / 2;
  } else {
    throw ResourceError("not enough memory for one task of the join engine");
  }
}

// Of the current window, or of one that many beyond it.
std::size_t TileJoin::first_cell(const Tile& tile, int parity, int beyond) const {
  const int number = parity == even ? window_ / split_.windows : window_ % split_.windows;
  return tile.layer->cells(parity, tile.a.back()) * (number + beyond) / split_.windows;
}

CellWindow TileJoin::cells(const Tile& tile, int colour, int row_parity, Rank a) const {
  const int parity = row_parity ^ colour;
  return {*tile.layer, colour, parity, first_cell(tile, parity),
          std::min(first_cell(tile, parity, 1), tile.layer->cells(parity, a))};
}

void TileJoin::choose_depths(const Tile& tile) {
  for (const int colour : {white, black}) {
    const ColourModel model(*tile.layer, colour, tile.a, kernels_.unit(), split_.windows);
    Work& work = work_[colour];
    work.depths.resize(tile.a.size());
    model.choose_depths(tile.a, budget_.one_index(), work.depths);
    for (int& depth : work.depths) {
      depth =
          std::clamp(tuning_.depth.value_or(depth), model.least_depth(), model.greatest_depth());
      work.least_fill[depth] = tuning_.least_fill.value_or(model.least_fill(depth));
    }
  }
}

void TileJoin::prepare_streams(const Tile& tile, const std::stop_token& stop) {
  const Layer& layer = *tile.layer;
  const StreamCache::Key key{layer.k(), tile.a.front(),  tile.a.back(),  split_.windows,
                             window_,   kernels_.unit(), budget_.streams};
  if (key_ == key) return;
  key_.reset();
  streams_.reset();
  choose_depths(tile);
  streams_ = cache_.find_or_add(key, tile.a.size());
  streams_->complete([&](std::size_t i, std::size_t bytes_left) {
    StreamSet::Pair pair;
    for (const int colour : {white, black}) {
      const Quarter quarter = layer.quarter(colour, even, tile.a[i]);
      pair[colour] = make_stream({layer.problem().n, quarter.rows(), work_[colour].depths[i],
                                  cells(tile, colour, even, tile.a[i]), bytes_left},
                                 stop);
      bytes_left -= std::min(bytes_left, pair[colour].bytes());
    }
    return pair;
  });
  key_ = key;
}

Count TileJoin::value_with(const Tile& tile, Rank b, const std::stop_token& stop) {
  const Layer& layer = *tile.layer;
  Count total;
  bool is_listed = false;
  for (std::size_t i = 0; i < tile.a.size(); ++i) {
    const Rank a = tile.a[i];
    const StreamSet::Pair& streams = (*streams_)[i];
    if (streams[white].rows == 0 || streams[black].rows == 0) continue;
    if (!can_contribute(layer, a, b)) continue;
    for (int colour = white; !is_listed && colour <= black; ++colour) {
      const Quarter quarter = layer.quarter(colour, odd, b);
      Index& index = work_[colour].index;
      index.list([&](const auto& consume) { maker_.make(quarter.rows(), stop, consume); },
                 cells(tile, colour, odd, tile.a.back()), budget_.each_list);
      if (index.empty()) return 0;
    }
    is_listed = true;

    for (const int colour : {white, black}) fill_table(colour, streams[colour], stop);
    for (const int colour : {white, black}) line_up(tile, colour, a, streams[colour ^ 1]);
    const auto trusted = static_cast<std::uint16_t>(std::bit_floor(tuning_.overflow_from) - 1);
    const auto dot = kernels_.dot(work_[white].dot, work_[black].dot, trusted & max_dot_entry);
    total += multiply(dot ? *dot : exact_dot(tile, a, b, stop), layer.pair_weight(a, b));
  }
  return total;
}

void TileJoin::fill_table(int colour, const Stream& stream, const std::stop_token& stop) {
  Work& work = work_[colour];
  work.index.filter(stream.prefix, work.least_fill[stream.prefix.size()], stop);
  kernels_.tally(stream, work.index, work.scratch, work.table, stop);
  kernels_.probe(stream, work.index, work.scratch, work.table, stop);
}

// A colour's index and the other colour's stream are on the columns of the same parity.
void TileJoin::line_up(const Tile& tile, int colour, Rank a, const Stream& opposite) {
  const int parity = odd ^ colour;
  const std::vector<Cell>& cells = work_[colour].index.cell_of_column();
  const Table& table = work_[colour ^ 1].table;
  DotSide& dot = work_[colour].dot;
  const std::size_t size = (cells.size() + DotSide::tile - 1) / DotSide::tile * DotSide::tile;
  dot.rows_opposite.assign(size, table.row(opposite.rows));
  dot.weights.assign(size, 0);
  const std::size_t first = first_cell(tile, parity);
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (cells[column] >= opposite.row_of_cell.size()) continue;  // past a's key
    dot.rows_opposite[column] = table.row(opposite.row_of_cell[cells[column]]);
    dot.weights[column] = static_cast<std::uint16_t>(
        tile.layer->cell_weight(parity, a, static_cast<Cell>(first + cells[column])));
  }
}

// For entries too large for the dot kernel. One that has overflowed is counted again from scratch.
Count TileJoin::exact_dot(const Tile& tile, Rank a, Rank b, const std::stop_token& stop) const {
  const std::vector<Cell>& d_cells = work_[white].index.cell_of_column();
  const std::vector<Cell>& c_cells = work_[black].index.cell_of_column();
  const DotSide& by_d = work_[white].dot;
  const DotSide& by_c = work_[black].dot;
  Count total;
  for (std::size_t i = 0; i < d_cells.size(); ++i) {
    throw_if_stopped(stop);
    for (std::size_t j = 0; j < c_cells.size(); ++j) {
      const std::uint64_t black_ways = by_d.rows_opposite[i][j];
      const std::uint64_t white_ways = by_c.rows_opposite[j][i];
      const std::uint64_t weight = std::min(by_d.weights[i], by_c.weights[j]);
      if (std::max(black_ways, white_ways) < tuning_.overflow_from) {
        total += black_ways * white_ways * weight;
      } else {
        const auto c = static_cast<Cell>(first_cell(tile, even) + c_cells[j]);
        const auto d = static_cast<Cell>(first_cell(tile, odd) + d_cells[i]);
        total += multiply(plain_cell_count(*tile.layer, a, b, c, d, stop), weight);
      }
    }
  }
  return total;
}

}  // namespace nqueens::join
