#include "bench/scaling/workload.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>
#include <stdexcept>

#include "core/engines.hpp"
#include "core/published.hpp"
#include "parallel/run/loop.hpp"

namespace nqueens::scaling {

int max_workload_size() {
  int n = min_workload_size;
  while (published_total(n + 1)) ++n;
  return n;
}

int default_workload_size(Engine engine) { return engine == Engine::dfs ? 17 : 20; }

double reference_seconds(Engine engine, int n) {
  const int more_rows = n - default_workload_size(engine);
  return engine == Engine::dfs ? 0.9 * std::pow(7, more_rows) : 3 * std::pow(5, more_rows);
}

WorkloadName parse_workload_name(std::string_view text) {
  WorkloadName name;
  std::istringstream in{std::string(text)};
  std::string engine;
  std::getline(in, engine, '-') >> name.n;
  in.ignore(2) >> name.version;
  name.engine = engine == "join" ? Engine::join : Engine::dfs;
  if (text == name.name()) return name;
  throw std::invalid_argument(fmt::format(
      "a workload is named by its engine, n and version, such as dfs-17-v1 or join-20-v1, not '{}'",
      text));
}

std::string WorkloadName::name() const {
  return fmt::format("{}-{}-v{}", to_string(engine), n, version);
}

void Workload::check(const TaskResult& result, Count known) const {
  if (result.value == known) return;
  throw VerificationError(
      fmt::format("wrong answer: task {} of {} gave {} on thread {}, and its value is {}",
                  result.task, name(), to_string(result.value), result.thread, to_string(known)));
}

Workload make_workload(const WorkloadName& name, Simd simd, int most_threads) {
  if (name.n < min_workload_size || name.n > max_workload_size()) {
    throw std::invalid_argument(fmt::format("a workload's n must be from {} to {}, not {}",
                                            min_workload_size, max_workload_size(), name.n));
  }
  const auto new_plan = [name] {
    return make_plan(Problem::plain(name.n), name.engine, {.version = name.version});
  };
  const std::unique_ptr<Plan> plan = new_plan();
  std::string causes;
  const NoticeSink keep = [&](const Notice& notice) {
    if (notice.kind == Notice::Kind::threads) causes += (causes.empty() ? "" : "; ") + notice.text;
  };
  const Options options{.threads = most_threads, .notice = keep, .simd = std::string(simd.name)};
  Call call(options, name.n);
  const Resources resources = allot(*plan, call);
  // Only starting them shows how many threads the system allows.
  const int started = TaskLoop(resources.threads, {}, keep).threads();
  if (causes.empty()) causes = "oneTBB allows no more";
  Workload workload{{plan->engine(), name.n, plan->version()}};
  workload.tasks = plan->task_count();
  workload.solutions = published_total(name.n).value().value;
  workload.worker = resources.worker;
  workload.short_of_memory = resources.worker.memory < plan->memory().preferred;
  workload.most_threads = started;
  workload.shortfall = started < most_threads ? causes : "";
  workload.new_plan = new_plan;
  return workload;
}

}  // namespace nqueens::scaling
