#include "core/join/plan.hpp"

#include <algorithm>

#include "core/join/bands.hpp"
#include "core/join/crowding.hpp"
#include "core/join/plain_count.hpp"
#include "core/join/self_check.hpp"
#include "core/join/tile_join.hpp"

namespace nqueens::join {
namespace {

constexpr std::uint64_t megabyte = 1 << 20;

// Up to n = 24 this holds a band whole. Beyond, the heaviest bands are joined in parts.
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

class JoinPlan final : public Plan {
 public:
  explicit JoinPlan(const Problem& problem)
      : Plan(problem),
        layers_(possible_layers(problem)),
        bands_(make_bands(layers_)),
        b_per_task_(row_sets_b_per_task(bands_)) {
    for (const Tile& band : bands_) {
      const std::size_t tasks = (band.b.size() + b_per_task_ - 1) / b_per_task_;
      const TaskId first = first_task_.back();
      first_task_.push_back(first + static_cast<TaskId>(tasks));
      splits_.push_back(choose_split(tile(first), {}, Budget(memory_for(problem.n)), 1));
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
    // Streams that fit in memory whole are made once for all the band's tasks.
    const Tile pairs = tile(task);
    const std::size_t band = band_of(task);
    const std::size_t sharing =
        splits_[band].is_whole(pairs) ? first_task_[band + 1] - first_task_[band] : 1;
    return cost_of(task, pairs, sharing);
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
      return value(plan_.tile(task), stop);
    }

    double sample_seconds(TaskId task, double /*budget*/, std::uint64_t /*seed*/,
                          const std::stop_token& stop) override {
      const Stopwatch clock;
      Tile part = plan_.tile(task);
      part.b = part.b.subspan(part.b.size() / 2, 1);
      value(part, stop);
      return clock.seconds() * plan_.cost(task) / plan_.cost_of(task, part, 1);
    }

   private:
    Count value(const Tile& tile, const std::stop_token& stop) {
      return join_ ? join_->value(tile, stop) : plain_value(tile, stop);
    }

    const JoinPlan& plan_;
    std::optional<TileJoin> join_;
  };

  // For some of a task's pairs, when that many tasks share the making of the streams.
  [[nodiscard]] double cost_of(TaskId task, const Tile& pairs, std::size_t sharing) const {
    const Rank b = pairs.b[pairs.b.size() / 2];
    const auto is_below_b = [&](Rank a) { return pairs.layer->pair_weight(a, b) == 0; };
    const auto counted = pairs.a.end() - std::ranges::partition_point(pairs.a, is_below_b);
    const double share = static_cast<double>(counted) / static_cast<double>(pairs.a.size());
    const Split& split = splits_[band_of(task)];
    return 1e-9 * (split.time_to_make_streams / static_cast<double>(sharing) +
                   static_cast<double>(pairs.b.size()) *
                       (split.time_to_list + share * split.time_to_join));
  }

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
  std::vector<Split> splits_;  // as a worker with 512 lanes and ample memory would run each band
  double total_cost_ = 0;
  mutable StreamCache streams_;
};

}  // namespace

std::unique_ptr<Plan> make_plan(const Problem& problem) {
  return std::make_unique<JoinPlan>(problem);
}

}  // namespace nqueens::join
