#include "core/join/bands.hpp"

#include <algorithm>

#include "core/join/model.hpp"

namespace nqueens::join {
namespace {

constexpr std::size_t most_tasks = 600'000;
constexpr std::uint64_t many_threads = 256;
constexpr std::uint64_t least_time_for_many_threads = 3'000'000'000;  // reached at n = 20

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

// About the nanoseconds for one b: each streamed placement meets each indexed cell.
std::uint64_t time_per_b(const Layer& layer, std::span<const Rank> band) {
  std::uint64_t per_cell = 0;
  for (const int colour : {white, black}) {
    per_cell += 16 * streamed_placements(layer, colour) / layer.set_count(colour);
  }
  const std::uint64_t cells = layer.cells(even, band.back()) * layer.cells(odd, band.back());
  return band.size() * cells * per_cell / 400 + 1;
}

std::uint64_t total_time(const Tile& band) {
  return band.b.size() * time_per_b(*band.layer, band.a);
}

// The first task of a band also makes its streams.
std::uint64_t longest_task(const Tile& band) {
  const Layer& layer = *band.layer;
  const std::uint64_t placements =
      streamed_placements(layer, white) + streamed_placements(layer, black);
  return 16 * band.a.size() * placements + 2 * time_per_b(layer, band.a);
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
void cut(const Layer& layer, std::span<const Rank> row_sets, std::size_t width,
         std::vector<std::span<const Rank>>& runs) {
  if (row_sets.size() > width) {
    const std::size_t first_part = natural_break(layer, row_sets);
    cut(layer, row_sets.first(first_part), width, runs);
    cut(layer, row_sets.subspan(first_part), width, runs);
  } else if (!runs.empty() && runs.back().size() + row_sets.size() <= width) {
    runs.back() = {runs.back().data(), runs.back().size() + row_sets.size()};
  } else if (!row_sets.empty()) {
    runs.push_back(row_sets);
  }
}

void add_bands(const Layer& layer, std::span<const Rank> row_sets, std::size_t width,
               std::vector<Tile>& bands) {
  std::vector<std::span<const Rank>> runs;
  cut(layer, row_sets, width, runs);
  for (const std::span<const Rank> a : runs) {
    const auto b = std::span(layer.row_sets(odd)).first(layer.partners(a.back()));
    if (b.empty() || layer.cells(even, a.back()) == 0 || layer.cells(odd, a.back()) == 0) continue;
    bands.push_back({&layer, a, b});
  }
}

}  // namespace

// A band is narrowed while its longest task would outlast what is left for each of many threads.
std::vector<Tile> make_bands(std::span<const Layer> layers) {
  std::vector<Tile> waiting;
  for (const Layer& layer : layers)
    add_bands(layer, layer.row_sets(even), band_width(layer), waiting);
  std::ranges::stable_sort(waiting, std::greater(), longest_task);

  __uint128_t all = 0;  // a puzzle of n = 32 can pass 64 bits
  for (const Tile& band : waiting) all += total_time(band);
  if (all < least_time_for_many_threads) return waiting;
  std::vector<Tile> bands;
  __uint128_t left = all;
  for (const Tile& band : waiting) {
    const auto room = static_cast<std::uint64_t>((left + all / 25) / many_threads);
    const std::uint64_t width = room / (longest_task(band) / band.a.size());
    add_bands(*band.layer, band.a, std::max<std::uint64_t>(width, 8), bands);
    left -= total_time(band);
  }
  return bands;
}

std::size_t row_sets_b_per_task(std::span<const Tile> bands) {
  std::size_t pairs = 0;
  for (const Tile& band : bands) pairs += band.b.size();
  return pairs / most_tasks + 1;
}

}  // namespace nqueens::join
