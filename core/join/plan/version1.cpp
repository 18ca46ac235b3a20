// Version 1 of the plan, for any board. A task is a *band* of a few dozen row sets a, which have
// their most central rows in common, with one or more row sets b.
#include <algorithm>

#include "core/join/plan/crowding.hpp"
#include "core/join/plan/layer.hpp"
#include "core/join/plan/layout.hpp"

namespace nqueens::join {
namespace {

// Every pair of some row sets a and some row sets b.
struct Tile {
  const Layer* layer;
  std::span<const Rank> a, b;  // ascending, from Layer::row_sets
};

constexpr std::size_t most_tasks = 600'000;
constexpr std::uint64_t many_threads = 256;
constexpr std::uint64_t least_time_for_many_threads = 3'000'000'000;  // reached at n = 20

std::uint64_t streamed_placements(const Layer& layer, int colour) {
  return typical_placements(layer.queens(colour, even), layer.lines(colour));
}

std::size_t band_width(const Layer& layer) {
  const int n = layer.n();
  const std::uint64_t most_placements = n <= 22 ? 5'000'000 : 10'000'000;
  const std::uint64_t each = streamed_placements(layer, white) + streamed_placements(layer, black);
  return std::clamp<std::uint64_t>(most_placements / each, 16, n <= 21 ? 64 : 128);
}

// A measure of the time for one b: each streamed placement meets each indexed bucket.
std::uint64_t time_per_b(const Layer& layer, std::span<const Rank> band) {
  std::uint64_t per_bucket = 0;
  for (const int colour : {white, black}) {
    per_bucket += 16 * streamed_placements(layer, colour) / layer.set_count(colour);
  }
  const std::uint64_t buckets = layer.buckets(even, band.back()) * layer.buckets(odd, band.back());
  return band.size() * buckets * per_bucket / 400 + 1;
}

std::uint64_t total_time(const Tile& band) {
  return band.b.size() * time_per_b(*band.layer, band.a);
}

std::uint64_t longest_task(const Tile& band) {
  const Layer& layer = *band.layer;
  const std::uint64_t placements =
      streamed_placements(layer, white) + streamed_placements(layer, black);
  return 16 * band.a.size() * placements + 2 * time_per_b(layer, band.a);
}

// The first place in the band where the most central row that varies at all changes.
std::size_t natural_break(const Layer& layer, std::span<const Rank> band) {
  for (const int line : layer.order(even)) {
    const auto has_line = [&](Rank a) { return has_bit(layer.set(even, a), line); };
    const auto change = std::ranges::find(band, !has_line(band.front()), has_line);
    if (change != band.end()) return change - band.begin();
  }
  return band.size();
}

// Splits at natural breaks, so that a band's row sets have their first rows in common.
void cut(const Layer& layer, std::span<const Rank> row_sets, std::size_t width,
         std::vector<std::span<const Rank>>& pieces) {
  if (row_sets.size() > width) {
    const std::size_t first_piece = natural_break(layer, row_sets);
    cut(layer, row_sets.first(first_piece), width, pieces);
    cut(layer, row_sets.subspan(first_piece), width, pieces);
  } else if (!pieces.empty() && pieces.back().size() + row_sets.size() <= width) {
    pieces.back() = {pieces.back().data(), pieces.back().size() + row_sets.size()};
  } else if (!row_sets.empty()) {
    pieces.push_back(row_sets);
  }
}

void add_bands(const Layer& layer, std::span<const Rank> row_sets, std::size_t width,
               std::vector<Tile>& bands) {
  std::vector<std::span<const Rank>> pieces;
  cut(layer, row_sets, width, pieces);
  for (const std::span<const Rank> a : pieces) {
    const auto b = std::span(layer.row_sets(odd)).first(layer.partners(a.back()));
    if (b.empty() || layer.buckets(even, a.back()) == 0 || layer.buckets(odd, a.back()) == 0)
      continue;
    bands.push_back({&layer, a, b});
  }
}

// A band is narrowed while its longest task would outlast what is left for each of many threads.
std::vector<Tile> make_bands(std::span<const Layer> layers, const std::stop_token& stop) {
  std::vector<Tile> waiting;
  for (const Layer& layer : layers) {
    throw_if_stopped(stop);
    add_bands(layer, layer.row_sets(even), band_width(layer), waiting);
  }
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

class Version1 final : public Layout {
 public:
  Version1(const Problem& problem, const std::stop_token& stop) : problem_(problem) {
    for (int k = Layer::smallest_k(problem); k <= Layer::largest_k(problem); ++k) {
      throw_if_stopped(stop);
      if (!Crowding(problem.n, k, k - problem.n % 2).rules_out_all())
        layers_.emplace_back(problem, k);
    }
    bands_ = make_bands(layers_, stop);
    std::size_t pairs = 0;
    for (const Tile& band : bands_) pairs += band.b.size();
    b_per_task_ = pairs / most_tasks + 1;
    for (const Tile& band : bands_) {
      const std::size_t tasks = (band.b.size() + b_per_task_ - 1) / b_per_task_;
      first_task_.push_back(first_task_.back() + static_cast<TaskId>(tasks));
    }
  }

  [[nodiscard]] TaskId task_count() const override { return first_task_.back(); }

  [[nodiscard]] Piece piece(TaskId task) const override {
    const auto [layer, a, b] = tile(task);
    return {static_cast<std::uint32_t>(layer->k()), a.front(), a.back() + 1, b.front(),
            b.back() + 1};
  }

  [[nodiscard]] Sum sum(TaskId task) const override {
    const auto [layer, band, partners] = tile(task);
    Sum sum{&problem_, odd, layer->column_sets(even), layer->column_sets(odd)};
    for (const Rank a : band) sum.largest_keys.push_back(layer->largest_key(a));
    for (const Rank b : partners) {
      sum.rounds.push_back({odd, layer->set(odd, b), {}});
      for (const Rank a : band) {
        sum.rounds.back().terms.push_back({layer->set(even, a), layer->pair_weight(a, b)});
      }
    }
    return sum;
  }

  [[nodiscard]] Size size(TaskId task) const override {
    const Tile pairs = tile(task);
    const Layer& layer = *pairs.layer;
    const auto is_below_b = [&](Rank a) { return layer.pair_weight(a, pairs.b.front()) == 0; };
    const std::size_t terms = pairs.a.end() - std::ranges::partition_point(pairs.a, is_below_b);
    return {{layer.n(), odd, odd, layer.queens(white, even), layer.queens(white, odd), terms,
             layer.buckets(even, pairs.a.back()), layer.buckets(odd, pairs.a.back()),
             has_twins_ ? layer.set_count(even) : 0},
            static_cast<double>(pairs.b.size())};
  }

 private:
  [[nodiscard]] Tile tile(TaskId task) const {
    const std::size_t band = std::ranges::upper_bound(first_task_, task) - first_task_.begin() - 1;
    Tile tile = bands_[band];
    tile.b = tile.b.subspan((task - first_task_[band]) * b_per_task_);
    tile.b = tile.b.first(std::min(tile.b.size(), b_per_task_));
    return tile;
  }

  const Problem& problem_;
  bool has_twins_ = has_twins(problem_);
  std::vector<Layer> layers_;
  std::vector<Tile> bands_;
  std::size_t b_per_task_;
  std::vector<TaskId> first_task_{0};  // of each band, and then the number of tasks
};

}  // namespace

std::unique_ptr<Layout> make_version_1(const Problem& problem, const std::stop_token& stop) {
  return std::make_unique<Version1>(problem, stop);
}

}  // namespace nqueens::join
