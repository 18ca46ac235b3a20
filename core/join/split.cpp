#include "core/join/split.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/join/stream.hpp"

namespace nqueens::join {
namespace {

std::optional<Split> try_windows(const Tile& tile, VectorUnit unit, const Budget& budget,
                                 int windows) {
  const std::size_t cells = (most_cells(tile) + windows - 1) / windows;
  const std::size_t tables = 2 * cells * (cells + max_vector_bytes) * sizeof(std::uint16_t);
  if (cells >= max_offsets || tables > budget.tables) return std::nullopt;

  const std::array models{ColourModel(*tile.layer, white, tile.a, unit, windows),
                          ColourModel(*tile.layer, black, tile.a, unit, windows)};
  const double fitting = static_cast<double>(budget.streams) /
                         (models[white].stream_bytes() + models[black].stream_bytes());
  const double list_bytes = std::max(models[white].list_bytes(), models[black].list_bytes());
  if (fitting < 1 || list_bytes > static_cast<double>(budget.each_list)) return std::nullopt;

  const auto size = static_cast<double>(tile.a.size());
  const double parts = std::ceil(size / std::floor(fitting));
  const auto width = static_cast<std::size_t>(std::ceil(size / parts));
  const double pairs_of_windows = windows * windows;
  Split split{width, windows};
  std::vector<int> depths(width);
  for (const ColourModel& model : models) {
    const double joining = model.choose_depths(tile.a.last(width), budget.one_index(), depths);
    split.time_to_make_streams += pairs_of_windows * size * model.time_to_make_stream();
    split.time_to_list += pairs_of_windows * parts * model.time_to_list();
    split.time_to_join += pairs_of_windows * parts * joining;
  }
  return split;
}

double time_for(const Tile& tile, const Split& split) {
  return (split.is_whole(tile) ? 0 : split.time_to_make_streams) +
         static_cast<double>(tile.b.size()) * (split.time_to_list + split.time_to_join);
}

}  // namespace

std::size_t most_cells(const Tile& tile) {
  return std::max(tile.layer->cells(even, tile.a.back()), tile.layer->cells(odd, tile.a.back()));
}

// More windows than are needed can pay, by making room for a deeper index.
Split choose_split(const Tile& tile, VectorUnit unit, const Budget& budget, int least_windows) {
  const int most_windows = std::max(least_windows, static_cast<int>(most_cells(tile)));
  std::optional<Split> best;
  for (int windows = least_windows; windows <= most_windows; ++windows) {
    const std::optional<Split> next = try_windows(tile, unit, budget, windows);
    if (best && (!next || time_for(tile, *next) > 0.8 * time_for(tile, *best))) break;
    best = next;
  }
  return best.value_or(Split{1, most_windows});
}

}  // namespace nqueens::join
