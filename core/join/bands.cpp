#include "core/join/bands.hpp"

#include <algorithm>

#include "core/join/model.hpp"

namespace nqueens::join {
namespace {

constexpr std::size_t most_tasks = 600'000;

std::uint64_t streamed_placements(const Layer& layer, int colour) {
  return typical_placements(layer.queens(colour, even), layer.lines(colour));
}

// Wide bands spread the cost of each index, but their streams must fit in a worker's memory.
std::size_t band_width(const Layer& layer) {
  const int n = layer.problem().n;
  const std::uint64_t most_placements = n <= 22 ? 5'000'000 : 10'000'000;
  const std::uint64_t each = streamed_placements(layer, white) + streamed_placements(layer, black);
  return std::clamp<std::uint64_t>(most_placements / each, 16, n <= 21 ? 64 : 128);
}

// Each streamed placement meets each indexed cell.
std::uint64_t weight_of(const Layer& layer, std::span<const Rank> band) {
  std::uint64_t per_cell = 0;
  for (const int colour : {white, black}) {
    per_cell += 16 * streamed_placements(layer, colour) / layer.set_count(colour);
  }
  const std::uint64_t cells = layer.cells(even, band.back()) * layer.cells(odd, band.back());
  return band.size() * cells * (per_cell + 1);
}

// The first place in the run where the most central row that varies at all changes.
std::size_t natural_break(const Layer& layer, std::span<const Rank> run) {
  for (const int line : layer.order(even)) {
    const auto has_line = [&](Rank a) { return has_bit(layer.set(even, a), line); };
    const auto change = std::ranges::find(run, !has_line(run.front()), has_line);
    if (change != run.end()) return change - run.begin();
  }
  return run.size();
}

// Splits at natural breaks, so that a band's row sets have their first rows in common.
void cut(const Layer& layer, std::span<const Rank> row_sets,
         std::vector<std::span<const Rank>>& bands) {
  const std::size_t width = band_width(layer);
  if (row_sets.size() > width) {
    const std::size_t first_part = natural_break(layer, row_sets);
    cut(layer, row_sets.first(first_part), bands);
    cut(layer, row_sets.subspan(first_part), bands);
  } else if (!bands.empty() && bands.back().size() + row_sets.size() <= width) {
    bands.back() = {bands.back().data(), bands.back().size() + row_sets.size()};
  } else if (!row_sets.empty()) {
    bands.push_back(row_sets);
  }
}

}  // namespace

std::vector<Band> make_bands(std::span<const Layer> layers) {
  std::vector<Band> bands;
  for (const Layer& layer : layers) {
    std::vector<std::span<const Rank>> runs;
    cut(layer, layer.row_sets(even), runs);
    for (const std::span<const Rank> a : runs) {
      const auto b = std::span(layer.row_sets(odd)).first(layer.partners(a.back()));
      const std::uint64_t weight = weight_of(layer, a);
      if (!b.empty() && weight > 0) bands.push_back({{&layer, a, b}, weight});
    }
  }
  std::ranges::stable_sort(bands, std::greater(), &Band::weight);
  return bands;
}

std::size_t row_sets_b_per_task(std::span<const Band> bands) {
  std::size_t pairs = 0;
  for (const Band& band : bands) pairs += band.tile.b.size();
  return pairs / most_tasks + 1;
}

}  // namespace nqueens::join
