// `status` on a full checkpoint of a large board. The records are made up, and read from a
// temporary file.
#include <cstdio>
#include <string>

#include "bench/suites/checks.hpp"
#include "core/engines.hpp"
#include "parallel/checkpoint/reader.hpp"
#include "parallel/count/status.hpp"

namespace nqueens::suites {
namespace {

// With numbers as long as those of a real count of n = 30, from 64 runs.
std::string made_up_checkpoint(const Plan& plan) {
  checkpoint::RecordWriter writer(plan);
  std::string text = format_line(checkpoint::Header::of(plan));
  for (TaskId task = 0; task < plan.task_count(); ++task) {
    text +=
        writer.line({task, 200'000'000'000'000 + task, 900'000'000, 30'000'000, 1 + task % 64}, {});
  }
  return text;
}

void checkpoint_status(benchmark::State& state) {
  const Problem problem = Problem::plain(static_cast<int>(state.range(0)));
  const std::string text = made_up_checkpoint(*make_plan(problem, Engine::automatic));
  std::FILE* const file = std::tmpfile();
  if (file == nullptr) return fail(state, "there is no temporary file");
  std::fputs(text.c_str(), file);
  std::fflush(file);
  for ([[maybe_unused]] const auto iteration : state) {
    checkpoint::Reader reader("made up", {}, ::fileno(file));
    const auto plan = reader.make_plan(problem, Engine::automatic);
    checkpoint::Ledger ledger(*plan);
    reader.read_into(ledger, {});
    if (status_of(ledger, {}).fraction != 1) return fail(state, "records were lost");
    state.counters["records"] = static_cast<double>(ledger.size());
  }
  std::fclose(file);
  state.counters["file_bytes"] = static_cast<double>(text.size());
}

BENCHMARK(checkpoint_status)->Name("status")->Arg(8)->Arg(30)->Apply(whole_process);

}  // namespace
}  // namespace nqueens::suites
