#include "core/join/model.hpp"

#include <algorithm>
#include <cmath>

#include "core/join/index.hpp"
#include "core/join/stream.hpp"

namespace nqueens::join {
namespace {

// Nanoseconds, fitted on a Zen 5 core. Only their ratios affect the choices.
constexpr double per_placement_listed = 3;
constexpr double per_placement_streamed = 10;
constexpr double per_placement_filtered = 0.2;
constexpr double per_placement_drafted = 1.8;
constexpr double per_pass_prepared = 130;
constexpr double per_run_tallied = 1.5;
constexpr double per_run_probed = 1.1;
constexpr double per_match_probed = 1.1;
constexpr double per_match_skimmed = 8.3;
constexpr double per_table_entry = 0.15;

// These are for 512 lanes, and fall with the width.
constexpr double per_slab_made = 36;
constexpr double per_slab_fetched = 66;
constexpr double per_mask = 0.68;
constexpr double per_head_square = 0.05;
constexpr double per_vector_tallied = 0.4;
constexpr double per_emulated_popcount = 0.4;
constexpr double per_row_updated = 0.55;
constexpr double per_vector_probed = 1.8;
constexpr double per_vector_skimmed = 0.32;  // by a probe that skips the runs without a match

// The share of a quarter's squares that are allowed.
double density(const Layer& layer, int colour, int row_parity) {
  const Quarter all_rows(layer.problem(), colour, layer.order(row_parity),
                         colour == white ? ~LineSet{0} : 0);
  int squares = 0;
  int rows = 0;
  for (const QuarterRow& row : all_rows.rows()) {
    squares += std::popcount(row.allowed);
    rows += row.allowed != 0 ? 1 : 0;
  }
  return squares / std::max<double>(1, rows * layer.lines(row_parity ^ colour));
}

// Before and after the window is applied.
struct ListSize {
  double all, placements, cells;
};

ListSize list_size(const Layer& layer, int colour, int row_parity, Rank a, int windows) {
  const int column_parity = row_parity ^ colour;
  const int rows = layer.queens(colour, row_parity);
  const int columns = layer.lines(column_parity);
  const double all = static_cast<double>(typical_placements(rows, columns)) *
                     std::pow(density(layer, colour, row_parity), rows);
  const double cells = static_cast<double>(layer.cells(column_parity, a)) / windows;
  const double placements =
      std::max(1.0, all * cells / static_cast<double>(layer.set_count(column_parity)));
  return {all, placements, std::clamp(cells, 1.0, placements)};
}

// Rows close together have fewer placements than is typical, because more of their squares attack.
double spacing_factor(QuarterRows rows, int columns) {
  double factor = 1;
  for (std::size_t i = 0; i < rows.size() && columns > 3; ++i) {
    for (const QuarterRow& earlier : rows.first(i)) {
      const double attacking = 2.0 * (columns - std::abs(rows[i].line - earlier.line));
      factor *= (1 - attacking / (columns * (columns - 1))) / (1 - 1.4 / columns);
    }
  }
  return factor;
}

// The first `depth` of a colour's rows, centre first.
LineSet first_rows(const CentreFirst& order, LineSet rows, int depth) {
  LineSet first = 0;
  for (const int line : order) {
    if (std::popcount(first) < depth) first |= rows & 1U << line;
  }
  return first;
}

}  // namespace

// Two queens in different rows and columns share a diagonal with a chance of about 1.5 / columns.
std::uint64_t typical_placements(int rows, int columns) {
  std::uint64_t scaled = 256;
  for (int row = 0; row < rows; ++row) {
    scaled *= columns - row;
    for (int above = 0; above < row; ++above) scaled -= scaled * 3 / 2 / columns;
  }
  return std::max<std::uint64_t>(scaled / 256, 1);
}

ColourModel::ColourModel(const Layer& layer, int colour, std::span<const Rank> band,
                         VectorUnit unit, int windows)
    : layer_(layer),
      colour_(colour),
      typical_(layer.quarter(colour, even, band[band.size() / 2])),
      rows_(layer.queens(colour, even)),
      columns_(layer.lines(colour)),
      unit_(unit) {
  const ListSize stream = list_size(layer, colour, even, band.back(), windows);
  const ListSize index = list_size(layer, colour, odd, band.back(), windows);
  const double spacing = spacing_factor(typical_.rows(), columns_);
  all_streamed_ = stream.all * spacing;
  streamed_ = stream.placements * spacing;
  streamed_cells_ = stream.cells;
  all_indexed_ = index.all;
  indexed_ = index.placements;
  indexed_cells_ = index.cells;
  for (int depth = 0; depth <= greatest_depth(); ++depth) {
    // An index serves about 20 row sets.
    const auto time = [](const Method& each) {
      return each.time_to_filter / 20 + each.time_to_match;
    };
    methods_[depth] = method(depth, std::nullopt);
    for (const Cut& cut : cuts) {
      methods_[depth] = std::ranges::min(methods_[depth], method(depth, cut), {}, time);
    }
  }
}

int ColourModel::least_depth() const { return std::max(rows_ - max_rows_after_prefix, 0); }

// The chance that an indexed placement misses the streamed queens of these rows. Its queens favour
// the longer diagonals, and each streamed queen that they have missed leaves them one fewer.
double ColourModel::survival(int first_row, int last_row) const {
  double chance = 1;
  for (int row = first_row; row < last_row; ++row) {
    const double n = layer_.problem().n;
    const double from_middle = (4 * typical_.rows()[row].line + 1) / n - 1;  // -1 to 1
    const double diagonals =
        std::max(n * (0.69 + 0.2 * from_middle * from_middle) - 1.1 * row, 1.0);
    const double free = std::max(1 - layer_.queens(colour_, odd) / diagonals, 0.1);
    chance *= free * free;
  }
  return chance;
}

ColourModel::Method ColourModel::method(int depth, std::optional<Cut> cut) const {
  const auto lanes = static_cast<double>(unit_.lanes);
  const auto placements = [&](int rows) {
    return static_cast<double>(typical_placements(rows, columns_));
  };
  const double groups = placements(depth);
  const double survivors = indexed_ * survival(0, depth);

  // The slabs of one group. Filtering makes a block's cells uneven.
  const double mean_length = survivors / indexed_cells_;
  const double deviation =
      (0.08 + 0.18 * depth) * mean_length + (unit_.has_byte_popcount ? 2.4 : 1.2);
  const double blocks = cut ? std::ceil(8 * indexed_cells_ / lanes) : 0;
  const double tally = cut ? blocks * (mean_length + cut->above_mean * deviation) / 8 : 0;
  const double probed =
      cut ? std::min(survivors, indexed_cells_ * cut->left_over * deviation) : survivors;
  const double probe = probed > 0 ? std::max(1.0, probed / lanes + 0.5) : 0;
  const double slabs = tally + probe;
  const double tally_passes = std::max(blocks, tally / 5);
  const double probe_passes = probe > 0 ? std::max(1.0, probe / 5) : 0;

  // The stream.
  const int rest = rows_ - depth;
  const int head_rows = rest - tail_rows(rest);
  const double runs = std::min(0.5 * streamed_, 0.8 * placements(depth + head_rows));
  const double squares = (columns_ - depth) * (1 - 0.07 * depth);
  const double tails =
      tail_rows(rest) == 2 ? std::min(0.7 * squares * squares, 0.5 * streamed_ / groups) : 0;

  const double width = 0.25 + 0.75 * lanes / 512;
  const double per_tally =
      per_vector_tallied + (unit_.has_byte_popcount ? 0 : per_emulated_popcount);
  const double vector_work =
      streamed_ * (tally * per_tally + (tally_passes + probe_passes) * per_row_updated) +
      runs * slabs * head_rows * per_head_square +
      groups * slabs * (per_slab_fetched + (rest * squares + tails) * per_mask);
  const double matches = probed * survival(depth, rows_);
  const double time_to_probe =
      std::min(width * probe * per_vector_probed + matches * per_match_probed,
               width * probe * per_vector_skimmed + matches * per_match_skimmed);
  const double time_to_match =
      width * vector_work +
      runs * (tally_passes * per_run_tallied + probe_passes * per_run_probed) +
      streamed_ * time_to_probe + streamed_cells_ * indexed_cells_ * per_table_entry;

  double time_to_filter =
      groups * ((tally > 0 ? survivors : 0) * per_placement_drafted +
                slabs * per_slab_made * width + (tally_passes + probe_passes) * per_pass_prepared);
  for (int level = 1; level <= depth; ++level) {
    time_to_filter +=
        placements(level) * indexed_ * survival(0, level - 1) * per_placement_filtered / width;
  }
  const double bytes = groups * lanes * (slabs * layer_.problem().n / 4 + probe * 2);
  const auto least_fill =
      static_cast<std::size_t>(cut ? std::max(cut->fill * lanes, 1.0) : 2 * lanes);
  return {least_fill, time_to_filter, time_to_match, bytes};
}

double ColourModel::time_to_list() const { return all_indexed_ * per_placement_listed; }

double ColourModel::time_to_make_stream() const { return all_streamed_ * per_placement_streamed; }

// Some row sets b have half as many placements again as is typical.
double ColourModel::list_bytes() const { return 1.5 * indexed_ * Index::bytes_per_placement; }

double ColourModel::stream_bytes() const { return 1.5 * streamed_ * sizeof(Stream::Entry); }

double ColourModel::choose_depths(std::span<const Rank> row_sets, double index_byte_limit,
                                  std::span<int> depths) const {
  return choose_from(0, row_sets, index_byte_limit, depths);
}

// The row sets share their first `depth` rows. Neighbours that share one more can share an index.
double ColourModel::choose_from(int depth, std::span<const Rank> row_sets, double index_byte_limit,
                                std::span<int> depths) const {
  const double here = methods_[depth].time_to_filter +
                      static_cast<double>(row_sets.size()) * methods_[depth].time_to_match;
  const bool must_descend = depth < least_depth();
  if (must_descend || (depth < greatest_depth() && methods_[depth + 1].time_to_filter < here &&
                       methods_[depth + 1].bytes <= index_byte_limit)) {
    const CentreFirst& order = layer_.order(even);
    const auto prefix = [&](Rank a) {
      const LineSet rows = layer_.set(even, a);
      return first_rows(order, colour_ == white ? rows : ~rows, depth + 1);
    };
    double deeper = 0;
    for (std::size_t first = 0, size = 0; first < row_sets.size(); first += size) {
      const auto rest = row_sets.subspan(first);
      const auto differs = [&](Rank a) { return prefix(a) != prefix(rest[0]); };
      size = std::ranges::find_if(rest, differs) - rest.begin();
      deeper +=
          choose_from(depth + 1, rest.first(size), index_byte_limit, depths.subspan(first, size));
    }
    if (must_descend || deeper < here) return deeper;
  }
  std::ranges::fill(depths, depth);
  return here;
}

}  // namespace nqueens::join
