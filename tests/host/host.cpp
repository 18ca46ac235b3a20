// Hosts of the shared library. The argument names one, and it prints only what goes wrong.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <functional>
#include <iostream>
#include <map>
#include <nqueens/nqueens.hpp>

#include "tests/host/promise.hpp"
#include "tests/support/scratch_folder.hpp"

namespace {

using nqueens::test::require;

template <class Error, class Call>
bool throws(const Call& call) {
  try {
    call();
  } catch (const Error&) {
    return true;
  }
  return false;
}

bool is_only_thread() {
#ifdef __APPLE__
  return ::pthread_is_threaded_np() == 0;
#else
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}) == 1;
#endif
}

// Runs `look` in the callbacks too, where a thread that lives only as long as the call would show.
void count_list_and_cancel(
    int threads, const std::function<void()>& look = [] {}) {
  const nqueens::test::ScratchFolder folder;
  nqueens::Options options{.threads = threads, .progress = [&](const auto&) { look(); }};
  for (const auto engine : {nqueens::Engine::dfs, nqueens::Engine::join}) {
    options.engine = engine;
    options.checkpoint = folder.path() / std::to_string(static_cast<int>(engine));
    require(nqueens::count(13, options) == 73712, "the count is right");
    require(nqueens::count_classes(13, options) == 9233, "the classes are right");
  }

  std::stop_source source;
  const auto stop_at_once = [&](const nqueens::Solution&) {
    look();
    return source.request_stop();
  };
  const auto every = [](const nqueens::Solution&) { return true; };
  require(nqueens::for_each_solution(11, every, {.threads = threads}) == 2680, "all are listed");
  require(throws<nqueens::Cancelled>([&] {
            nqueens::for_each_solution(20, stop_at_once,
                                       {.threads = threads, .stop = source.get_token()});
          }),
          "a listing can be cancelled");

  source = {};
  options = {.threads = threads, .stop = source.get_token()};
  options.progress = [&](const auto&) { source.request_stop(); };
  require(throws<nqueens::Cancelled>([&] { nqueens::count(20, options); }),
          "a count can be cancelled");
  look();
}

void work_alone(int threads) {
  count_list_and_cancel(threads, [] { require(is_only_thread(), "no thread is started"); });
}

void one_thread() { work_alone(1); }

void one_cpu() {
#ifdef __linux__
  cpu_set_t cpus;
  CPU_ZERO(&cpus);
  CPU_SET(::sched_getcpu(), &cpus);
  require(::sched_setaffinity(0, sizeof cpus, &cpus) == 0, "the test can set its affinity");
  work_alone(0);
  work_alone(8);
#else
  require(false, "only Linux can stage this");
#endif
}

void host_limit() {
  {
    const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
    work_alone(0);
    work_alone(8);
  }
  tbb::task_arena(1).execute([] { work_alone(0); });
  count_list_and_cancel(1000);  // oneTBB warns of an arena that is larger than the machine
}

void signals() {
  const auto handlers = [] {
    std::vector<void (*)(int)> all;
    for (int number = 1; number < 32; ++number) {
      struct sigaction action {};
      sigaction(number, nullptr, &action);
      all.push_back(action.sa_handler);
    }
    return all;
  };
  const auto before = handlers();
  count_list_and_cancel(0, [&] { require(handlers() == before, "signals are left alone"); });
}

void call_everything(int threads) {
  using namespace nqueens;
  const test::ScratchFolder folder;
  const Options plain{.threads = threads};
  count_list_and_cancel(threads);
  for (const char* simd : {"", "scalar"}) {
    const Options options{.threads = threads, .engine = Engine::join, .simd = simd};
    require(count(14, options) == 365596, "the join counts");
  }
  const Options saved{.threads = threads, .checkpoint = folder.path() / "saved"};
  require(run_count(Board(16), {.verify = true}, saved).total == 14772512, "a count is verified");
  require(estimate_count(Board(16), {}, saved).tasks_done > 0, "it is estimated");
  require(checkpoint_status({saved.checkpoint}).fraction == 1, "its status is read");
  require(
      merge_checkpoints({saved.checkpoint}, {.output = folder.path() / "merged"}, plain).total ==
          14772512,
      "it is merged");
  require(audit_checkpoints({saved.checkpoint}, {.sample = 5}, plain).mismatches.empty(),
          "it is audited");
  require(count_symmetric(14, Turn::half, plain) == 420, "symmetric solutions are counted");
  require(approximate_count(30, {.seconds = 0}, plain).log10 > 0, "a count is approximated");
  require(count_by_column(Board(10), plain)[0] == 64, "a count is split by column");
  require(is_solution(solution_at(Board(14), 1000, plain).value()), "a solution is found by rank");
  require(is_solution(uniform_solution(Board(12), 1, plain).value()), "a solution is drawn");
  require(is_solution(random_solution(10'000, 1).value()), "a large board is solved");
  for (const int n : {32, 200, 5000}) {
    const Board puzzle = Board(n).place({0, 1}).block({1, 3});
    require(is_solution(complete_board(puzzle, 1, plain).value()), "a puzzle is completed");
  }
  const Solution whole = random_solution(100, 1).value();
  Board large(100);
  for (int row = 10; row < 100; ++row) large.place({row, whole[row]});
  const auto listed = for_each_solution(
      large, [](const Solution&) {}, plain);
  require(listed > 0 && count(large, plain) == listed, "a large puzzle is counted and listed");
}

// musl gives a thread 128 KB, and some hosts give less.
void small_stack() {
  const auto body = [](void*) -> void* {
    for (const int threads : {1, 2}) call_everything(threads);
    return nullptr;
  };
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, 64 << 10);
  ::pthread_attr_setguardsize(&attributes, 1 << 20);  // so that no large frame can step over it
  pthread_t thread{};
  require(::pthread_create(&thread, &attributes, body, nullptr) == 0,
          "the test can start a thread");
  ::pthread_join(thread, nullptr);
}

void memory_limit() {
  const rlimit limit{512 << 20, 512 << 20};
  require(::setrlimit(RLIMIT_AS, &limit) == 0, "the test can set its limit");
  require(throws<nqueens::ResourceError>([] { return nqueens::solve_n_queens(15); }),
          "a gigabyte of boards is refused");
  require(nqueens::solve_n_queens(12, {.threads = 1}).size() == 14200, "fewer boards still fit");
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string_view, void (*)()> hosts{
      {"one_thread", one_thread}, {"one_cpu", one_cpu},         {"host_limit", host_limit},
      {"signals", signals},       {"small_stack", small_stack}, {"memory_limit", memory_limit}};
  try {
    hosts.at(argc == 2 ? argv[1] : "")();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
