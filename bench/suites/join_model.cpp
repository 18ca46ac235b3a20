// What the join's model predicts, beside what is measured. It is the means to fit
// core/join/cost/constants.hpp again.
#include <algorithm>
#include <numeric>
#include <string>

#include "bench/suites/checks.hpp"
#include "core/join/plan/layout.hpp"
#include "core/join/sum/budget.hpp"
#include "core/join/sum/schedule.hpp"
#include "core/join/table/colour_join.hpp"

namespace nqueens::suites {
namespace {

using namespace join;  // NOLINT(google-build-using-namespace)

// The first white job of the task that is a quarter of the way through layer k, cut down to the
// middle strip of its tables.
Job strip_of_a_real_job(const Problem& problem, unsigned k, const Budget& budget) {
  const auto layout = (has_version_2(problem) ? make_version_2 : make_version_1)(problem, {});
  std::vector<TaskId> tasks;
  for (TaskId task = 0; task < layout->task_count(); ++task) {
    if (layout->piece(task).front() == k) tasks.push_back(task);
  }
  BucketLists lists;
  for (const TaskId task : std::span(tasks).subspan(tasks.size() / 4)) {
    const Sum sum = layout->sum(task);
    const Part part = parts_of(sum, cheapest_split(shape_of(sum), budget.table_bytes, 1)).front();
    Job job = Schedule(sum, part, true, lists).work_for(sum.rounds.front()).jobs[white];
    if (job.streams.empty() || job.strips() < 2) continue;
    const auto strip = std::span(job.indexed.buckets->sets)
                           .subspan((job.strips() - 1) / 2 * strip_width, strip_width);
    job.indexed.buckets = lists.of({strip.begin(), strip.end()}, job.indexed.buckets->columns);
    job.has_lasting_streams = false;
    return job;
  }
  throw std::logic_error("this layer has no job with a whole strip");
}

void compare_with_model(benchmark::State& state, Simd simd) {
  const Problem problem = Problem::plain(static_cast<int>(state.range(0)));
  const Budget budget = Budget::of(problem.n, memory_need(problem.n).preferred);
  const Job job = strip_of_a_real_job(problem, static_cast<unsigned>(state.range(1)), budget);
  const std::size_t rows = job.streams.back().first_row + job.streams.back().table_rows();
  const Kernels kernels(simd);
  std::array<Buffer<Wide>, 2> entries;
  for ([[maybe_unused]] const auto iteration : state) {
    for (const bool grows : {false, true}) {
      Buffer<Wide>& table = entries[grows ? 1 : 0];
      table.assign(rows * strip_width, 0);
      ColourJoin join(kernels, budget.limits, {grows ? Method::grow : Method::tally});
      const ThreadStopwatch clock;
      join.fill(job, {table.data(), rows}, {});
      const std::string name = grows ? "grow" : "tally";
      state.counters[name] = clock.time().cpu_seconds;
      state.counters[name + "_predicted"] = 1e-9 * join.methods_for(job).nanoseconds;
    }
  }
  const std::span tallied(entries[0].data(), rows * strip_width);
  if (!std::equal(tallied.begin(), tallied.end(), entries[1].data())) {
    return fail(state, "the tally and growing disagree");
  }
  state.counters["matches"] = std::accumulate(tallied.begin(), tallied.end(), 0.0);
  state.counters["matches_predicted"] = predicted_matches(job);
}

const bool registered = [] {
  for (const Simd simd : Simd::available()) {
    if (simd.is_scalar()) continue;
    auto* const benchmark = benchmark::RegisterBenchmark(
        ("join/model/" + std::string(simd.name)).c_str(), compare_with_model, simd);
    benchmark->ArgNames({"n", "k"})->Iterations(1)->Unit(benchmark::kMillisecond);
    for (int n = 20; n <= 28; ++n) {
      for (const int k : {(n + 4) / 4, (n + 8) / 4}) benchmark->Args({n, k});
    }
  }
  return true;
}();

}  // namespace
}  // namespace nqueens::suites
