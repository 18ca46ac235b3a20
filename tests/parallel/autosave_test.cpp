// Autosave, and what a checkpoint tells about the count that writes it.
#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <future>
#include <nqueens/answers.hpp>
#include <nqueens/long_counts.hpp>
#include <stop_token>
#include <thread>

#include "core/engines.hpp"
#include "parallel/checkpoint/append_file.hpp"
#include "parallel/count/provenance.hpp"
#include "parallel/count/shard.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace nqueens;

namespace {

// Writes a checkpoint of n = 14 whose records claim whatever times a test needs.
class MadeUpCheckpoint {
 public:
  explicit MadeUpCheckpoint(const std::filesystem::path& path) : file_(path), writer_(*plan_) {
    file_ << format_line(checkpoint::Header::of(*plan_)) << std::flush;
  }

  [[nodiscard]] const Plan& plan() const { return *plan_; }

  void add(TaskId task, checkpoint::RunId run, const Provenance& provenance, double seconds = 1,
           double pause = 0) {
    const auto busy_us = static_cast<std::uint64_t>(seconds * 1e6);
    const auto wall_us = static_cast<std::uint64_t>((seconds + pause) * 1e6);
    file_ << writer_.line({task, 0, busy_us, wall_us, run}, provenance) << std::flush;
  }

 private:
  std::unique_ptr<Plan> plan_ = make_plan(Problem::plain(14), Engine::dfs);
  std::ofstream file_;
  checkpoint::RecordWriter writer_;
};

}  // namespace

TEST_CASE("an autosave writes nothing before its time") {
  const test::ScratchFolder folder;
  Autosave autosave({.path = folder.path() / "state/job", .job = "{}", .after_seconds = 1e6});
  CHECK(run_count(Board(14), {.unique = true}, {.autosave = &autosave}).total == 45752);
  CHECK(!autosave.close().holds_work);
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("an autosave leaves the checkpoint of another count where it is") {
  const test::ScratchFolder folder;
  const std::filesystem::path file = folder.path() / "run.ckpt";
  CHECK(count(9, {.checkpoint = file}) == 352);
  Autosave autosave({.path = file, .after_seconds = 0});
  CHECK_THROWS_AS(count(8, {.autosave = &autosave}), std::invalid_argument);
  CHECK(checkpoint_status({file}).total == 352);
}

TEST_CASE("an autosave writes the work of every count so far, though no task ends") {
  const test::ScratchFolder folder;
  const std::filesystem::path job = folder.path() / "job";
  folder.write("job", "a file in the folder's way");
  std::promise<void> saved;
  Autosave autosave(
      {.path = job, .job = "{}", .after_seconds = 0.01, .on_saving = [&] { saved.set_value(); }});
  CHECK(count(9, {.autosave = &autosave}) == 352);

  // The count's only thread waits here, so it is the timer that tries again and saves.
  std::stop_source stop;
  const auto wait_for_the_file = [&](const Progress& now) {
    if (now.tasks_done == 0 || stop.stop_requested()) return;
    std::filesystem::remove(job);
    saved.get_future().wait();
    CHECK(checkpoint_status({job / "q9.ckpt"}).total == 352);
    const CheckpointStatus status = checkpoint_status({job / "q19.ckpt"});
    CHECK(status.tasks_done == now.tasks_done);
    CHECK(status.files.at(0).running);
    stop.request_stop();
  };
  CHECK(run_count(Board(19), {},
                  {.threads = 1,
                   .engine = Engine::dfs,
                   .stop = stop.get_token(),
                   .progress = wait_for_the_file,
                   .autosave = &autosave})
            .stopped);
  const AutosaveState state = autosave.close();
  CHECK((state.is_saving && !state.is_complete));
  CHECK(!checkpoint_is_in_use(job / "q19.ckpt"));
}

TEST_CASE("an autosave that has failed tries once more when the count is stopped") {
  const test::ScratchFolder folder;
  folder.write("state", "a file in the folder's way");
  const std::filesystem::path file = folder.path() / "state/count";
  Autosave autosave({.path = file, .after_seconds = 0});  // n = 13 has no timer to try again
  std::stop_source stop;
  const auto stop_midway = [&](const Progress& now) {
    if (now.tasks_done > 0) stop.request_stop();
    std::this_thread::sleep_for(std::chrono::milliseconds(110));  // makes the next report due
  };
  const CountOutcome outcome = run_count(
      Board(13), {},
      {.threads = 1, .stop = stop.get_token(), .progress = stop_midway, .autosave = &autosave});
  REQUIRE((outcome.stopped && outcome.tasks_done > 0 && !autosave.state().holds_work));
  std::filesystem::remove(folder.path() / "state");
  CHECK(autosave.close().is_saving);
  CHECK(checkpoint_status({file}).tasks_done == outcome.tasks_done);
}

TEST_CASE("classes are refused before they are counted, if the autosave can hold only one count") {
  const test::ScratchFolder folder;
  Autosave autosave({.path = folder.path() / "count"});
  CHECK_THROWS_AS(count_classes(30, {.autosave = &autosave}), std::invalid_argument);
}

TEST_CASE("a job of many counts is resumed without computing a task twice") {
  const test::ScratchFolder folder;
  const AutosaveSettings settings{.path = folder.path(), .job = "{}", .after_seconds = 0};
  for (int run = 0; run < 2; ++run) {
    Autosave autosave(settings);
    CHECK(count_by_column(Board(8), {.autosave = &autosave}) ==
          std::vector<Count>{4, 8, 16, 18, 18, 16, 8, 4});
  }
  int checkpoints = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    if (entry.path().extension() != ".ckpt") continue;
    ++checkpoints;
    CHECK(checkpoint_status({entry.path()}).runs.size() == 1);
  }
  CHECK(checkpoints > 1);
}

TEST_CASE("a look at whether a file is in use turns no count away") {
  const test::ScratchFolder folder;
  folder.write("file", "");
  const std::filesystem::path file = folder.path() / "file";
  const int onlooker = ::open(file.c_str(), O_RDONLY);
  REQUIRE(::flock(onlooker, LOCK_SH) == 0);
  const std::jthread leaving([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    ::close(onlooker);
  });
  const checkpoint::AppendFile held(file);
  CHECK(checkpoint_is_in_use(file));
  CHECK_THROWS_AS(checkpoint::AppendFile{file}, checkpoint::InUse);
}

TEST_CASE("the time left follows the recent pace, and passes over a pause") {
  const test::ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "file";
  MadeUpCheckpoint file(path);
  const Plan& plan = file.plan();
  REQUIRE(plan.task_count() > 600);
  constexpr double seconds_per_cost = 1e5;
  double cost_left = plan.total_cost();
  for (TaskId task = 0; task < 600; ++task) {
    const double slowdown = task < 200 ? 5 : 1;
    file.add(task, 1, {.date = "2020-01-01T00:00:00Z"},
             plan.cost(task) * seconds_per_cost * slowdown, task == 590 ? 1e6 : 0);
    cost_left -= plan.cost(task);
  }
  const CheckpointStatus status = checkpoint_status({path});
  CHECK(status.files.at(0).seconds_left.value() ==
        doctest::Approx(cost_left * seconds_per_cost).epsilon(0.001));
  constexpr std::time_t start_of_2020 = 1'577'836'800;
  CHECK(status.files.at(0).last_record == start_of_2020 + static_cast<std::time_t>(status.seconds));
}

TEST_CASE("a file belongs to the run that added to it last, and a merged one to none") {
  const test::ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "file";
  const auto owner = [&] { return checkpoint_status({path}).files.at(0).label; };
  const Provenance desktop{.label = "desktop", .date = "2020-01-02T00:00:00Z", .shard = "0/2"};
  const Provenance laptop{.label = "laptop", .date = "2020-01-03T00:00:00Z", .shard = "1/2"};
  const Provenance slow_clock{.label = "friend", .date = "2020-01-01T00:00:00Z", .shard = "0/3"};
  MadeUpCheckpoint file(path);
  file.add(0, 1, desktop);
  CHECK(owner() == "desktop");
  file.add(1, 2, laptop);
  CHECK(owner() == "laptop");
  file.add(4, 1, desktop);
  file.add(5, 2, laptop);
  CHECK(owner().empty());
  file.add(3, 3, slow_clock);
  CHECK(owner() == "friend");
}

TEST_CASE("a suspend begins a new run, so that its date stays true") {
  constexpr std::time_t start_of_2020 = 1'577'836'800;
  RunBook runs("laptop", "", Simd::scalar(), start_of_2020);
  const checkpoint::RunId before = runs.run_of_record(nullptr, 100, start_of_2020 + 100);
  CHECK(runs.run_of_record(nullptr, 5000, start_of_2020 + 5101) == before);
  const checkpoint::RunId after = runs.run_of_record(nullptr, 10, start_of_2020 + 86410);
  const auto plan = make_plan(Problem::plain(4), Engine::dfs);
  checkpoint::Ledger ledger(*plan);
  runs.describe_in(ledger);
  CHECK(ledger.provenance(after).date == "2020-01-02T00:00:00Z");
  CHECK(ledger.provenance(before).date == "2020-01-01T00:00:00Z");
}

TEST_CASE("a shard's name is read back, and no other text is") {
  for (const std::string name : {"0/1", "3/16", "4..7/16", "0..4294967294/4294967295"}) {
    CHECK(to_string(shard_named(name).value()) == name);
  }
  for (const char* name : {"3..3/16", "03/16"}) CHECK(to_string(parse_shard(name)) == "3/16");
  for (const char* name :
       {"", "3", "3/3", "1/0", "7..4/16", "3../16", "-1/4", "3/16 ", "3.4/16", "0/4294967297"}) {
    CHECK(!shard_named(name));
  }
}
