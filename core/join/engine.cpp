#include "core/join/engine.hpp"

#include <map>

#include "core/join/plain_count.hpp"
#include "core/join/plan/layout.hpp"
#include "core/join/self_check.hpp"
#include "core/join/sum/sum_join.hpp"

namespace nqueens::join {
namespace {

// Shards of one count must agree on the version, so this is as fixed as the versions are.
constexpr int smallest_n_for_version_2 = 22;

// The share of a layer's terms that crowding leaves, from a fixed sample of its rows.
double share_not_crowded(const Shape& layer) {
  constexpr int samples = 256;
  const int a_lines = line_count(layer.n, layer.b_parity ^ 1);
  const int b_lines = line_count(layer.n, layer.b_parity);
  const Crowding crowding(layer.n, layer.a_queens, layer.b_queens);
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): costs must repeat
  const auto some_lines = [&](int count, int lines) {
    LineSet chosen = 0;
    while (std::popcount(chosen) < count) chosen |= 1U << random() % lines;
    return chosen;
  };
  int left = 1;  // so that no task seems free
  for (int i = 1; i < samples; ++i) {
    const Round round{layer.b_parity, some_lines(layer.b_queens, b_lines), {}};
    left += crowding.rules_out(white_rows(round, some_lines(layer.a_queens, a_lines))) ? 0 : 1;
  }
  return static_cast<double>(left) / samples;
}

class JoinWorker final : public Worker {
 public:
  JoinWorker(const Plan& plan, const Layout& layout, const WorkerSettings& settings)
      : plan_(plan), layout_(layout) {
    if (settings.simd.is_scalar()) return;
    join_ = std::make_unique<SumJoin>(
        Kernels(settings.simd),
        Budget::of(plan.problem().n, std::min(settings.memory, plan.memory().preferred)),
        settings.second_opinion ? SumOverrides::second_opinion() : SumOverrides{});
  }

  Count run(TaskId task, const std::stop_token& stop) override {
    const Sum sum = layout_.sum(task);
    return join_ ? join_->value(sum, stop) : plain_value(sum, stop);
  }

  double sample_seconds(TaskId task, double budget, std::uint64_t seed,
                        const std::stop_token& stop) override {
    std::mt19937_64 random(seed);
    if (!join_) return sample_plain_seconds(layout_.sum(task), random, stop);
    if (plan_.cost(task) > 2 * budget)
      return join_->sample_seconds(layout_.sum(task), random, stop);

    // A worker's first task also pays for touching its memory.
    if (!std::exchange(is_warm_, true)) run(task, stop);

    // In version 1 a task mostly finds the programs that the tasks before it have kept.
    if (plan_.version() == 1 && plan_.cost(task) < budget) {
      for (TaskId before = task - std::min(task, 2U); before < task; ++before) run(before, stop);
    }
    return Worker::sample_seconds(task, budget, seed, stop);
  }

 private:
  const Plan& plan_;
  const Layout& layout_;
  std::unique_ptr<SumJoin> join_;
  bool is_warm_ = false;
};

class JoinPlan final : public Plan {
 public:
  JoinPlan(const Problem& board, int version, const std::stop_token& stop)
      : Plan(board),
        version_(version),
        layout_((version == 1 ? make_version_1 : make_version_2)(problem(), stop)) {
    const std::uint64_t table_bytes =
        Budget::of(board.n, memory_need(board.n).preferred).table_bytes;
    const double density = density_of(board);
    std::map<Shape, double> time_by_shape;
    std::array<double, max_lines + 1> share_by_layer{};
    costs_.reserve(layout_->task_count());
    for (TaskId task = 0; task < layout_->task_count(); ++task) {
      throw_if_stopped(stop);
      const auto [shape, tables] = layout_->size(task);
      const auto [known, is_new] = time_by_shape.try_emplace(shape);
      if (is_new) {
        double& share = share_by_layer[shape.a_queens];
        if (share == 0) share = share_not_crowded(shape);
        known->second = share * cheapest_split(shape, table_bytes, density).nanoseconds;
      }
      costs_.push_back(static_cast<float>(tables * known->second * 1e-9));
      total_cost_ += costs_.back();
    }
  }

  [[nodiscard]] Engine engine() const override { return Engine::join; }
  [[nodiscard]] int version() const override { return version_; }
  [[nodiscard]] TaskId task_count() const override { return layout_->task_count(); }
  [[nodiscard]] Piece piece(TaskId task) const override { return layout_->piece(task); }
  [[nodiscard]] double cost(TaskId task) const override { return costs_[task]; }
  [[nodiscard]] double total_cost() const override { return total_cost_; }
  [[nodiscard]] MemoryNeed memory() const override { return memory_need(problem().n); }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(const WorkerSettings& settings) const override {
    require_sound_kernels(settings.simd);
    return std::make_unique<JoinWorker>(*this, *layout_, settings);
  }

 private:
  int version_;
  std::unique_ptr<Layout> layout_;
  std::vector<float> costs_;
  double total_cost_ = 0;
};

}  // namespace

std::unique_ptr<Plan> make_plan(const Problem& problem, const PlanOptions& options) {
  const bool has_2 = has_version_2(problem);
  const int version =
      options.version.value_or(has_2 && problem.n >= smallest_n_for_version_2 ? 2 : 1);
  if (version != 1 && (version != 2 || !has_2)) return nullptr;
  return std::make_unique<JoinPlan>(problem, version, options.stop);
}

TableCount count_tables(const Problem& problem, const std::stop_token& stop) {
  const std::unique_ptr<Layout> layout = make_version_1(problem, stop);
  TableCount count;
  for (TaskId task = 0; task < layout->task_count(); ++task) {
    throw_if_stopped(stop);
    const auto [shape, tables_per_term] = layout->size(task);
    const double tables = 2 * tables_per_term * static_cast<double>(shape.terms);
    count.tables += tables;
    count.entries += tables * static_cast<double>(shape.c_sets * shape.d_sets);
  }
  return count;
}

}  // namespace nqueens::join
