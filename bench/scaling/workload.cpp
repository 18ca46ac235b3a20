#include "bench/scaling/workload.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "core/engines.hpp"
#include "core/published.hpp"
#include "parallel/runner.hpp"
#include "parallel/threads.hpp"

namespace nqueens::scaling {
namespace {

Resources allot_in_full(const Plan& plan, int threads, Simd simd) {
  const Resources resources = allot(plan, threads, 0, simd);
  if (resources.threads == threads) return resources;
  throw ResourceError(fmt::format(
      "cannot run {} threads: {} only {}", threads,
      usable_threads(threads) < threads ? "oneTBB allows" : "the free memory is enough for",
      resources.threads));
}

}  // namespace

int max_workload_size() {
  int n = min_workload_size;
  while (published_total(n + 1)) ++n;
  return n;
}

int default_workload_size(Engine engine) { return engine == Engine::dfs ? 17 : 20; }

std::string Workload::name() const {
  return fmt::format("{}-{}-v{}", engine_name(engine), n, version);
}

void Workload::check(Count total, int threads) const {
  if (total == solutions) return;
  throw VerificationError(
      fmt::format("wrong answer on {} thread{}: counted {} solutions for n = {}, and there are {}",
                  threads, threads == 1 ? "" : "s", to_string(total), n, to_string(solutions)));
}

Workload make_workload(int n, Engine engine, Simd simd, int most_threads) {
  if (n < min_workload_size || n > max_workload_size()) {
    throw std::invalid_argument(fmt::format("a workload's n must be from {} to {}, not {}",
                                            min_workload_size, max_workload_size(), n));
  }
  const auto new_plan = [n, engine] { return make_plan(Problem::plain(n), engine); };
  const std::unique_ptr<Plan> plan = new_plan();
  const WorkerSettings worker = allot_in_full(*plan, most_threads, simd).worker;
  return {.n = n,
          .engine = plan->engine(),
          .version = plan->version(),
          .tasks = plan->task_count(),
          .solutions = published_total(n).value().value,
          .worker = worker,
          .short_of_memory = worker.memory < plan->memory().preferred,
          .new_plan = new_plan};
}

}  // namespace nqueens::scaling
