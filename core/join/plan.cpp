#include "core/join/plan.hpp"

#include <algorithm>

#include "core/join/bands.hpp"
#include "core/join/crowding.hpp"
#include "core/join/model.hpp"
#include "core/join/plain_count.hpp"
#include "core/join/self_check.hpp"
#include "core/join/tile_join.hpp"

namespace nqueens::join {
namespace {

constexpr std::uint64_t megabyte = 1 << 20;

// Up to n = 24 this holds a band's streams whole. Beyond, windows cost little beside the matching.
std::uint64_t memory_for(int n) {
  if (n <= 18) return 16 * megabyte;
  if (n <= 20) return 48 * megabyte;
  if (n <= 22) return 112 * megabyte;
  return 224 * megabyte << std::clamp(n - 24, 0, 4);
}

std::vector<Layer> possible_layers(const Problem& problem) {
  std::vector<Layer> layers;
  for (int k = Layer::smallest_k(problem); k <= Layer::largest_k(problem); ++k) {
    Layer layer(problem, k);
    if (!is_overcrowded(layer)) layers.push_back(std::move(layer));
  }
  return layers;
}

// Seconds for one row set b of a band.
struct BandCost {
  double fixed = 0;     // to list its quarters, and its share of making the streams
  double matching = 0;  // if it counts with every a
};

BandCost cost_of(const Tile& band) {
  const Budget budget(memory_for(band.layer->problem().n));
  std::vector<int> depths(band.a.size());
  BandCost cost;
  for (const int colour : {white, black}) {
    const ColourModel model(*band.layer, colour, band.a, VectorUnit{});
    const double share = static_cast<double>(band.a.size()) / static_cast<double>(band.b.size());
    cost.fixed += 1e-9 * (model.time_to_list() + share * model.time_to_make_stream());
    cost.matching += 1e-9 * model.choose_depths(band.a, budget.one_index(), depths);
  }
  return cost;
}

class JoinPlan final : public Plan {
 public:
  explicit JoinPlan(const Problem& problem)
      : Plan(problem),
        layers_(possible_layers(problem)),
        bands_(make_bands(layers_)),
        b_per_task_(row_sets_b_per_task(bands_)) {
    for (const Tile& band : bands_) {
      const std::size_t tasks = (band.b.size() + b_per_task_ - 1) / b_per_task_;
      first_task_.push_back(first_task_.back() + static_cast<TaskId>(tasks));
      costs_.push_back(cost_of(band));
    }
    for (TaskId task = 0; task < task_count(); ++task) total_cost_ += cost(task);
  }

  [[nodiscard]] Engine engine() const override { return Engine::join; }
  [[nodiscard]] int version() const override { return plan_version; }
  [[nodiscard]] TaskId task_count() const override { return first_task_.back(); }
  [[nodiscard]] double total_cost() const override { return total_cost_; }

  [[nodiscard]] Piece piece(TaskId task) const override {
    const auto [layer, a, b] = tile(task);
    return {static_cast<std::uint32_t>(layer->k()), a.front(), a.back() + 1, b.front(),
            b.back() + 1};
  }

  [[nodiscard]] double cost(TaskId task) const override {
    const Tile pairs = tile(task);
    const Rank b = pairs.b[pairs.b.size() / 2];
    const auto is_below_b = [&](Rank a) { return pairs.layer->pair_weight(a, b) == 0; };
    const auto counted = pairs.a.end() - std::ranges::partition_point(pairs.a, is_below_b);
    const double share = static_cast<double>(counted) / static_cast<double>(pairs.a.size());
    const BandCost& each = costs_[band_of(task)];
    return static_cast<double>(pairs.b.size()) * (each.fixed + share * each.matching);
  }

  [[nodiscard]] MemoryNeed memory() const override {
    const std::uint64_t preferred = memory_for(problem().n);
    return {std::max(preferred / 8, 8 * megabyte), preferred};
  }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(const WorkerSettings& settings) const override {
    require_sound_kernels(settings.simd);
    return std::make_unique<JoinWorker>(*this, settings);
  }

 private:
  class JoinWorker final : public Worker {
   public:
    JoinWorker(const JoinPlan& plan, const WorkerSettings& settings) : plan_(plan) {
      if (settings.simd.is_scalar()) return;
      const std::uint64_t memory = std::min(settings.memory, plan.memory().preferred);
      join_.emplace(plan.problem().n, settings.simd, memory, plan.streams_);
    }

    Count run(TaskId task, const std::stop_token& stop) override {
      const Tile tile = plan_.tile(task);
      return join_ ? join_->value(tile, stop) : plain_value(tile, stop);
    }

   private:
    const JoinPlan& plan_;
    std::optional<TileJoin> join_;
  };

  [[nodiscard]] std::size_t band_of(TaskId task) const {
    return std::ranges::upper_bound(first_task_, task) - first_task_.begin() - 1;
  }

  [[nodiscard]] Tile tile(TaskId task) const {
    const std::size_t band = band_of(task);
    Tile tile = bands_[band];
    tile.b = tile.b.subspan((task - first_task_[band]) * b_per_task_);
    tile.b = tile.b.first(std::min(tile.b.size(), b_per_task_));
    return tile;
  }

  std::vector<Layer> layers_;
  std::vector<Tile> bands_;
  std::size_t b_per_task_;
  std::vector<TaskId> first_task_{0};  // of each band, and then the number of tasks
  std::vector<BandCost> costs_;
  double total_cost_ = 0;
  mutable StreamCache streams_;
};

}  // namespace

std::unique_ptr<Plan> make_plan(const Problem& problem) {
  return std::make_unique<JoinPlan>(problem);
}

}  // namespace nqueens::join
