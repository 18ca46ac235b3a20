#include "core/join/model.hpp"

#include <algorithm>
#include <cmath>

#include "core/join/stream.hpp"

namespace nqueens::join {
namespace {

// Nanoseconds, fitted on a Zen 4 core with 512 lanes. Only their ratios affect the choices.
constexpr double per_placement_made = 1.2;
constexpr double per_placement_listed = 2.0;
constexpr double per_entry_made = 6.0;
constexpr double per_placement_filtered = 0.2;
constexpr double per_placement_drafted = 2.5;
constexpr double per_slab_made = 200;
constexpr double per_slab_fetched = 40;
constexpr double per_mask = 0.7;
constexpr double per_vector_tallied = 0.65;
constexpr double per_row_updated = 0.5;
constexpr double per_vector_probed = 0.9;
constexpr double per_match_probed = 2.5;
constexpr double per_table_entry = 0.1;

double binomial(int n, int k) {
  double value = 1;
  for (int i = 1; i <= k; ++i) value = value * (n - k + i) / i;
  return value;
}

// The share of a quarter's squares that are allowed.
double density(const Problem& problem, int colour, int row_parity) {
  const Quarter all_rows(problem, colour, row_parity, colour == white ? ~LineSet{0} : 0);
  int squares = 0;
  int rows = 0;
  for (const QuarterRow& row : all_rows.rows()) {
    squares += std::popcount(row.allowed);
    rows += row.allowed != 0 ? 1 : 0;
  }
  return squares / std::max<double>(1, rows * line_count(problem.n, row_parity ^ colour));
}

// Before and after the window is applied.
struct ListSize {
  double all, placements, cells;
};

ListSize list_size(const Layer& layer, int colour, int row_parity, Rank a, int windows) {
  const int column_parity = row_parity ^ colour;
  const int rows = layer.queens(colour, row_parity);
  const int columns = line_count(layer.problem().n, column_parity);
  const double all = static_cast<double>(typical_placements(rows, columns)) *
                     std::pow(density(layer.problem(), colour, row_parity), rows);
  const double cells = static_cast<double>(layer.cells(column_parity, a)) / windows;
  const double placements = std::max(1.0, all * cells / binomial(columns, rows));
  return {all, placements, std::clamp(cells, 1.0, placements)};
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
  return scaled / 256 + 1;
}

ColourModel::ColourModel(const Layer& layer, int colour, Rank a, std::size_t lanes, int windows)
    : layer_(layer),
      colour_(colour),
      rows_(layer.queens(colour, even)),
      columns_(line_count(layer.problem().n, colour)),
      lanes_(static_cast<double>(lanes)) {
  const ListSize stream = list_size(layer, colour, even, a, windows);
  const ListSize index = list_size(layer, colour, odd, a, windows);
  all_streamed_ = stream.all, streamed_ = stream.placements, streamed_cells_ = stream.cells;
  all_indexed_ = index.all, indexed_ = index.placements, indexed_cells_ = index.cells;
  const double crowding = layer.queens(colour, odd) / (0.6 * std::max(layer.problem().n, 1));
  survival_ = std::pow(1 - std::min(crowding, 0.9), 2);
}

int ColourModel::least_depth() const { return std::max(rows_ - max_rows_after_prefix, 0); }

double ColourModel::groups(int depth) const {
  return static_cast<double>(typical_placements(depth, columns_)) - (depth == 0 ? 1 : 0);
}

double ColourModel::survivors(int depth) const { return indexed_ * std::pow(survival_, depth); }

double ColourModel::match_rate(int depth) const { return std::pow(survival_, rows_ - depth); }

// Only the widest targets count the bits of a byte in one instruction.
double ColourModel::time_to_tally_vector() const { return per_vector_tallied; }

std::size_t ColourModel::least_fill(int depth) const {
  const double per_lane_probed = per_vector_probed / lanes_ + per_match_probed * match_rate(depth);
  const double fill = (time_to_tally_vector() + per_row_updated / 2) / per_lane_probed;
  return static_cast<std::size_t>(fill > 0.7 * lanes_ ? 2 * lanes_ : std::ceil(fill));
}

// Takes the lengths of a block's cells to fall off smoothly around their mean.
ColourModel::Slabs ColourModel::slabs(int depth) const {
  const double blocks = std::ceil(indexed_cells_ / (lanes_ / 8));
  const double mean = survivors(depth) / indexed_cells_;
  const double width = 0.3 + 0.45 * std::sqrt(mean) + 0.15 * mean;
  const auto beyond = [&](double length) {
    return width * std::log1p(std::exp((mean - length) / width));
  };
  const double scale = survivors(depth) / beyond(0);
  const auto least = static_cast<double>(least_fill(depth));
  double layers = 0;
  while (scale * (beyond(8 * layers) - beyond(8 * layers + 8)) / blocks >= least) ++layers;
  const double probed = scale * beyond(8 * layers);
  return {blocks * layers, blocks * std::ceil(layers / 3),
          probed / lanes_ + std::min(0.5, probed / 8), probed};
}

double ColourModel::time_to_list() const {
  return all_indexed_ * (per_placement_made + per_placement_listed);
}

double ColourModel::time_to_make_stream() const {
  return all_streamed_ * per_placement_made + streamed_ * per_entry_made;
}

double ColourModel::time_to_filter(int depth) const {
  double time = 0;
  for (int level = 1; level <= depth; ++level) {
    time += groups(level) * (20 + survivors(level - 1) * per_placement_filtered);
  }
  const Slabs made = slabs(depth);
  const double drafted = made.tally > 0 ? survivors(depth) : 0;
  return time + groups(depth) * (drafted * per_placement_drafted +
                                 (made.tally + made.probe) * per_slab_made * lanes_ / 512);
}

double ColourModel::time_to_match(int depth) const {
  const int rest = rows_ - depth;
  const double squares = 0.8 * (columns_ - depth);
  const double entries = streamed_ / groups(depth);
  const int parts = rest <= 4 ? 2 : 3;
  double masks = rest * squares;
  for (int first = 0, left = parts; left > 0; --left) {
    const int length = (rest - first) / left;
    if (length > 1) masks += std::min(entries, std::pow(0.85 * squares, length));
    first += length;
  }
  const Slabs used = slabs(depth);
  const double per_entry = (used.tally * time_to_tally_vector() + used.probe * per_vector_probed) *
                               (parts == 2 ? 1 : 1.35) +
                           used.tally_blocks * per_row_updated +
                           used.probed_lanes * match_rate(depth) * per_match_probed;
  const double per_group = (used.tally + used.probe) * (per_slab_fetched + masks * per_mask);
  return streamed_ * per_entry + groups(depth) * per_group +
         streamed_cells_ * indexed_cells_ * per_table_entry;
}

double ColourModel::stream_bytes() const { return 1.2 * streamed_ * sizeof(Stream::Entry); }

double ColourModel::index_bytes(int depth) const {
  const Slabs made = slabs(depth);
  const double slab_bytes = layer_.problem().n * lanes_ / 4;
  return groups(depth) * (made.tally * slab_bytes + made.probe * (slab_bytes + 2 * lanes_));
}

double ColourModel::choose_depths(std::span<const Rank> row_sets, double index_byte_limit,
                                  std::span<int> depths) const {
  return choose_from(0, row_sets, index_byte_limit, depths);
}

// The row sets share their first `depth` rows. In rank order, those that share more are neighbours.
double ColourModel::choose_from(int depth, std::span<const Rank> row_sets, double index_byte_limit,
                                std::span<int> depths) const {
  const double here =
      time_to_filter(depth) + static_cast<double>(row_sets.size()) * time_to_match(depth);
  const bool must_descend = depth < least_depth();
  if (must_descend || (depth < greatest_depth() && time_to_filter(depth + 1) < here &&
                       index_bytes(depth + 1) <= index_byte_limit)) {
    const CentreFirst order(layer_.problem().n, even);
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
