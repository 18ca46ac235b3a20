// The public functions for long counts, and their arithmetic on a plan whose times are known.
#include <doctest/doctest.h>
#include <nqueens/long_counts.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <nqueens/long_counts.hpp>
#include <random>
#include <sstream>

#include "parallel/count/estimate.hpp"
#include "parallel/count/status.hpp"
#include "parallel/count/verify.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace nqueens;

namespace {

// Task t has the value t and costs t + 1. Its workers take no time, and claim two seconds for each
// unit of cost. By the second route, task 5 comes out differently.
class KnownPlan final : public Plan {
 public:
  static constexpr TaskId tasks = 10;

  KnownPlan() : Plan(Problem::plain(0)) {}
  [[nodiscard]] Engine engine() const override { return Engine::dfs; }
  [[nodiscard]] int version() const override { return 1; }
  [[nodiscard]] TaskId task_count() const override { return tasks; }
  [[nodiscard]] Piece piece(TaskId task) const override { return {task}; }
  [[nodiscard]] double cost(TaskId task) const override { return task + 1; }
  [[nodiscard]] double total_cost() const override { return 55; }
  [[nodiscard]] MemoryNeed memory() const override { return {1, 1}; }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(const WorkerSettings& settings) const override {
    return std::make_unique<KnownWorker>(settings.second_opinion);
  }

 private:
  struct KnownWorker final : Worker {
    explicit KnownWorker(bool is_second) : second(is_second) {}

    Count run(TaskId task, const std::stop_token& /*stop*/) override {
      return second && task == 5 ? 0 : task;
    }

    double sample_seconds(TaskId task, double /*budget*/, std::uint64_t /*seed*/,
                          const std::stop_token& /*stop*/) override {
      return 2.0 * (task + 1);
    }

    bool second;
  };
};

struct Fleet {
  test::ScratchFolder folder;

  [[nodiscard]] std::filesystem::path shard(const std::string& name, Shard part) const {
    std::filesystem::path file = folder.path() / name;
    REQUIRE(!run_count(Board(10), {.shard = part, .label = name}, {.checkpoint = file}).stopped);
    return file;
  }

  // The bytes that a merge of these files writes to a new one.
  [[nodiscard]] std::string merged(const std::vector<std::filesystem::path>& files) const {
    const std::filesystem::path output = folder.path() / "merged";
    std::filesystem::remove(output);
    REQUIRE(merge_checkpoints(files, {.output = output}).total == 724);
    std::ostringstream text;
    text << std::ifstream(output).rdbuf();
    return text.str();
  }
};

}  // namespace

TEST_CASE("status weighs tasks by their cost, and counts the time of every run") {
  const KnownPlan plan;
  checkpoint::Ledger ledger(plan);
  CHECK(!status_of(ledger, {}).cpu_seconds_left);
  ledger.add({.task = 9, .value = 9, .busy_us = 20'000'000, .run = 1});
  ledger.add({.task = 9, .value = 9, .busy_us = 40'000'000, .run = 2});
  ledger.add({.task = 0, .value = 0, .busy_us = 3'000'000, .run = 2});
  const CheckpointStatus status = status_of(ledger, {});
  CHECK(status.fraction == doctest::Approx(11.0 / 55));
  CHECK(status.cpu_seconds == doctest::Approx(63));
  CHECK(status.cpu_seconds_left.value() == doctest::Approx(3 * 44));
  CHECK(status.tasks_confirmed == 1);
  REQUIRE(status.runs.size() == 2);
  CHECK(status.runs[1].cpu_seconds == doctest::Approx(43));
}

TEST_CASE("an estimate scales its samples to the tasks that it is given") {
  const std::vector<TaskId> tasks{1, 4, 9};
  const Options options;
  Call call(options, 0);
  const Estimate estimate = estimate_tasks(KnownPlan(), tasks, {}, call, 1e9);
  CHECK(estimate.seconds.expected == doctest::Approx(2 * (2 + 5 + 10)));
  CHECK(estimate_tasks(KnownPlan(), tasks, {}, call, 0).samples == 1);
}

TEST_CASE("an audit and a verification take the second route, and a long audit is timed first") {
  const KnownPlan plan;
  checkpoint::Ledger ledger(plan);
  for (TaskId task = 0; task < KnownPlan::tasks; ++task) ledger.add({task, task, 100'000'000});
  const Options options{.threads = 1};
  Call call(options, 0);
  AuditForecast forecast;
  const AuditReport report =
      audit(ledger, {.announce = [&](const AuditForecast& next) { forecast = next; }}, call);
  REQUIRE(report.mismatches.size() == 1);
  CHECK(report.mismatches[0].task == 5);
  CHECK(forecast.recorded_cpu_seconds == doctest::Approx(1000));
  CHECK(forecast.high_seconds == doctest::Approx(1.1 * 2 * 55));
  CHECK_THROWS_AS(verify_sample(ledger, 1e9, call), VerificationError);
}

TEST_CASE_FIXTURE(Fleet, "a merge writes the same bytes for the same records, however they come") {
  std::vector files{shard("a", {0, 4, 3}), shard("b", {2, 4, 2}), shard("c", {1, 7})};
  const std::string first = merged(files);
  while (std::ranges::next_permutation(files).found) CHECK(merged(files) == first);

  std::istringstream in(first);
  std::vector<std::string> lines;
  for (std::string line; std::getline(in, line);) lines.push_back(line + "\n");
  std::shuffle(lines.begin(), lines.end(), std::mt19937(3));
  std::string shuffled;
  for (const std::string& line : lines) shuffled += line;
  folder.write("shuffled", shuffled);
  CHECK(merged({folder.path() / "shuffled", files[0]}) == first);

  const CheckpointStatus status = checkpoint_status({folder.path() / "merged"});
  std::uint64_t twice = 0;
  for (TaskId task = 0; task < status.tasks; ++task)
    twice += task % 4 == 2 || task % 7 == 1 ? 1 : 0;
  CHECK(status.tasks_confirmed == twice);
  std::string labels;
  for (const RunSummary& run : status.runs) labels += run.provenance.label;
  std::ranges::sort(labels);
  CHECK(labels == "abc");
}

TEST_CASE_FIXTURE(Fleet, "a stop request ends every job") {
  const std::filesystem::path file = shard("a", {0, 2});
  std::stop_source source;
  source.request_stop();
  const Options work{.stop = source.get_token()};
  CHECK(run_count(Board(32), {}, work).stopped);
  CHECK(run_count(Board(10), {}, {.checkpoint = file, .stop = work.stop}).stopped);
  CHECK_THROWS_AS((void)estimate_count(Board(32), {}, work), Cancelled);
  CHECK_THROWS_AS((void)checkpoint_status({file}, work), Cancelled);
  CHECK_THROWS_AS((void)merge_checkpoints({file}, {}, work), Cancelled);
  CHECK_THROWS_AS((void)audit_checkpoints({file}, {}, work), Cancelled);
}

TEST_CASE("bad shards and labels are refused") {
  for (const Shard shard : {Shard{0, 0}, {4, 4}, {3, 4, 2}, {1, 4, 0}, {1, 4, ~0U}}) {
    CHECK_THROWS_AS((void)run_count(Board(6), {.shard = shard}), std::invalid_argument);
  }
  for (const std::string& label : {std::string("\xFF"), std::string(max_label_size + 1, 'x')}) {
    CHECK_THROWS_AS((void)run_count(Board(6), {.label = label}), std::invalid_argument);
  }
}

TEST_CASE("each mask of white rows counts the solutions that have it") {
  for (const int n : {6, 7}) {
    std::vector<int> expected(1U << n);
    for (const Solution& solution : test::naive_solutions(Problem::plain(n))) {
      unsigned mask = 0;
      for (int row = 0; row < n; ++row) mask |= (row + solution[row]) % 2 == 0 ? 1U << row : 0;
      ++expected[mask];
    }
    for (std::uint32_t mask = 0; mask < expected.size(); ++mask) {
      const Options options{.threads = 1, .engine = Engine::join};
      REQUIRE(run_count(with_white_rows(Board(n), mask), {}, options).total == expected[mask]);
    }
    CHECK_THROWS_AS((void)with_white_rows(Board(n), 1U << n), std::invalid_argument);
  }
  CHECK(with_white_rows(Board(32), 1U << 31).allowed(31) == 0xAAAAAAAA);
}

TEST_CASE_FIXTURE(Fleet, "C can shard, estimate, watch, merge and audit") {
  const std::string first = shard("a", {0, 3});
  const std::string second = folder.path() / "b";
  const std::array files{first.c_str(), second.c_str()};
  nq_board* board = nullptr;
  REQUIRE(nq_board_create(10, &board) == NQ_OK);
  nq_options options = NQ_OPTIONS_INIT;
  options.checkpoint = second.c_str();
  nq_job job = NQ_JOB_INIT;
  job.label = "from C";
  job.shard_index = 1;
  job.shard_count = 3;
  job.shard_parts = 2;

  nq_outcome part{};
  nq_estimate estimate{};
  REQUIRE(nq_run_count(board, &options, &job, &part) == NQ_OK);
  REQUIRE(nq_estimate_count(board, &options, nullptr, &estimate) == NQ_OK);
  CHECK(part.complete == 0);
  CHECK(estimate.tasks_done == part.tasks);
  CHECK(estimate.samples > 0);

  nq_checkpoint_report* status = nullptr;
  REQUIRE(nq_checkpoint_status(&files[1], 1, nullptr, &status) == NQ_OK);
  REQUIRE(status->run_count == 1);
  CHECK(std::string(status->runs[0].label) + status->runs[0].shard == "from C1..2/3");
  CHECK(std::string(status->missing).ends_with("(all in shard 0/3)"));
  nq_checkpoint_report_destroy(status);

  nq_outcome rest{};
  nq_outcome all{};
  REQUIRE(nq_merge_checkpoints(files.data(), 1, nullptr, nullptr, &rest) == NQ_INCOMPLETE);
  CHECK(std::string(nq_last_error()).find("missing") != std::string::npos);
  CHECK(rest.total.lo == 0);
  CHECK(part.total.lo == 0);
  REQUIRE(nq_merge_checkpoints(files.data(), 2, nullptr, nullptr, &all) == NQ_OK);
  REQUIRE(nq_uint128_add(rest.partial_sum, part.partial_sum, &rest.partial_sum) == NQ_OK);
  CHECK(rest.complete == 0);
  CHECK(all.complete == 1);
  CHECK(nq_uint128_to_double(rest.partial_sum) == 724);
  CHECK(all.total.lo == 724);
  CHECK(all.symmetry == NQ_NO_TURN);

  const std::array<std::uint32_t, 2> named{4, 0};
  job.tasks = named.data();
  job.task_count = named.size();
  nq_audit_report* audit = nullptr;
  CHECK(nq_audit_checkpoints(files.data(), 1, nullptr, &job, &audit) == NQ_INVALID_ARGUMENT);
  REQUIRE(nq_audit_checkpoints(files.data(), 2, nullptr, &job, &audit) == NQ_OK);
  CHECK(std::vector(audit->checked, audit->checked + audit->checked_count) == std::vector{0U, 4U});
  CHECK(audit->mismatch_count == 0);
  nq_audit_report_destroy(audit);
  nq_board_destroy(board);
}

TEST_CASE("C's long counts refuse null pointers and sums that wrap") {
  nq_outcome outcome{};

  const char* const no_name = nullptr;
  CHECK(nq_run_count(nullptr, nullptr, nullptr, &outcome) == NQ_INVALID_ARGUMENT);
  CHECK(nq_merge_checkpoints(nullptr, 1, nullptr, nullptr, &outcome) == NQ_INVALID_ARGUMENT);
  CHECK(nq_merge_checkpoints(&no_name, 1, nullptr, nullptr, &outcome) == NQ_INVALID_ARGUMENT);
  nq_uint128 large{};
  REQUIRE(nq_uint128_from_string("340282366920938463463374607431768211455", &large) == NQ_OK);
  CHECK(nq_uint128_add(large, {1, 0}, &large) == NQ_INVALID_ARGUMENT);
  CHECK(nq_uint128_from_string("1e3", &large) == NQ_INVALID_ARGUMENT);
}

TEST_CASE("in C, the checkpoint of a symmetric count is not taken for the total") {
  const test::ScratchFolder folder;
  const std::string file = (folder.path() / "half.ckpt").string();
  nq_options options = NQ_OPTIONS_INIT;
  options.checkpoint = file.c_str();
  nq_uint128 total{};
  REQUIRE(nq_count_symmetric(14, NQ_HALF_TURN, &options, &total) == NQ_OK);
  nq_outcome merged{};
  REQUIRE(nq_merge_checkpoints(&options.checkpoint, 1, nullptr, nullptr, &merged) == NQ_OK);
  CHECK((total.lo == 420 && merged.total.lo == 420 && merged.symmetry == NQ_HALF_TURN));
  nq_checkpoint_report* report = nullptr;
  REQUIRE(nq_checkpoint_status(&options.checkpoint, 1, nullptr, &report) == NQ_OK);
  CHECK(report->symmetry == NQ_HALF_TURN);
  nq_checkpoint_report_destroy(report);
}
