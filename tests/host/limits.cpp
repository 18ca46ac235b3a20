// Hosts that limit, pin or fork their process. The argument names one, and it prints only what goes
// wrong. It needs Linux, and status 77 says that this machine cannot stage the case.
#include <oneapi/tbb/global_control.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <dlfcn.h>
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <functional>
#include <future>
#include <iostream>
#include <map>
#include <memory>
#include <nqueens/nqueens.hpp>
#include <string>
#include <thread>

#include "tests/host/promise.hpp"

namespace {

using nqueens::test::require;

constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;

struct CannotStage {};

struct Seen {
  int threads = 0;  // that the call had, the caller's included
  int cpus = 0;     // that any of the process's threads may run on
  std::string notices;

  [[nodiscard]] bool heard(std::string_view text) const {
    return notices.find(text) != std::string::npos;
  }
};

int threads_now() {
  return static_cast<int>(
      std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}));
}

// A thread that has been joined is listed for a moment longer.
bool comes_down_to(int threads) {
  for (int tries = 0; tries < 10'000 && threads_now() > threads; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return threads_now() == threads;
}

int cpus_of_all_threads() {
  cpu_set_t all;
  CPU_ZERO(&all);
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    cpu_set_t one;
    if (::sched_getaffinity(std::stoi(task.path().filename()), sizeof one, &one) != 0) continue;
    CPU_OR(&all, &all, &one);
  }
  return CPU_COUNT(&all);
}

// The last report comes from inside the run, while all its threads are alive.
Seen count_on(int threads, nqueens::Engine engine = nqueens::Engine::dfs) {
  Seen seen;
  const int others = threads_now() - 1;
  const auto look = [&](const nqueens::Progress&) {
    seen.threads = std::max(seen.threads, threads_now() - others);
    seen.cpus = std::max(seen.cpus, cpus_of_all_threads());
  };
  const nqueens::Options options{
      .threads = threads, .engine = engine, .progress = look, .notice = [&](std::string_view text) {
        seen.notices += text;
      }};
  require(nqueens::count(14, options) == 365596, "the count is right");
  require(comes_down_to(others + 1), "no thread outlives a call");
  return seen;
}

void list_on(int threads) {
  const int before = threads_now();
  const auto every = [](const nqueens::Solution&) { return true; };
  require(nqueens::for_each_solution(11, every, {.threads = threads}) == 2680, "all are listed");
  require(comes_down_to(before), "no thread outlives a listing");
}

void in_child(const std::function<void()>& check) {
  const pid_t child = ::fork();
  if (child == 0) {
    try {
      check();
    } catch (const std::exception& error) {
      std::cerr << error.what() << '\n';
      ::_exit(1);
    }
    ::_exit(0);
  }
  int status = -1;
  require(::waitpid(child, &status, 0) == child && status == 0, "a forked child can count");
}

void set_limit(decltype(RLIMIT_AS) resource, rlim_t value) {
  const rlimit limit{value, value};
  require(::setrlimit(resource, &limit) == 0, "the test can set its limit");
}

// A listing on another thread, which rests in its first callback as an open iterator would.
class OpenListing {
 public:
  explicit OpenListing(int threads) {
    listing_ = std::jthread([this, threads] {
      const auto rest = [&](const nqueens::Solution&) {
        opened_.set_value();
        closed_.get_future().wait();
        return false;
      };
      nqueens::for_each_solution(12, rest, {.threads = threads});
    });
    opened_.get_future().wait();
  }

  ~OpenListing() { closed_.set_value(); }

 private:
  std::promise<void> opened_;
  std::promise<void> closed_;
  std::jthread listing_;
};

void fork_after_threads() {
  const tbb::global_control eight(parallelism, 8);
  require(count_on(8).threads == 8, "the parent has its threads");
  list_on(8);
  in_child([] {
    const Seen seen = count_on(8);
    require(seen.threads == 8 && seen.notices.empty(), "the child has its threads too");
    list_on(8);
  });
}

void fork_during_a_call() {
  const tbb::global_control four(parallelism, 4);
  const OpenListing open(4);
  in_child([] {
    const Seen seen = count_on(4);
    require(seen.threads == 1 && seen.heard("forked"), "the child says why it has one thread");
    list_on(4);
  });
}

void calls_share_the_limit() {
  const tbb::global_control four(parallelism, 4);
  {
    const OpenListing open(2);
    require(count_on(4).threads == 2, "two calls together stay within the limit");
  }
  require(comes_down_to(1), "the listing has ended");
  auto open = std::make_unique<OpenListing>(4);
  const int with_both = threads_now();
  int most = 0;
  const auto close_and_watch = [&](const nqueens::Solution&) {
    if (open) {
      require(threads_now() == with_both, "a call starts no helper while none is free");
      open.reset();
      require(comes_down_to(1), "the other call has ended");
    }
    most = std::max(most, threads_now());
    return most < 4;
  };
  nqueens::for_each_solution(12, close_and_watch, {.threads = 4});
  require(most == 4, "a call takes over the helpers of one that has ended");
}

void few_processes() {
  if (::geteuid() == 0 && ::setuid(65534) != 0) throw CannotStage();  // root has no such limit
  const tbb::global_control twelve(parallelism, 12);
  set_limit(RLIMIT_NPROC, 1);
  const Seen seen = count_on(12);
  require(seen.threads == 1 && seen.heard("running on 1 of 12 threads"), "the shortfall is told");
  list_on(12);
}

void little_address_space() {
  const tbb::global_control many(parallelism, 64);
  set_limit(RLIMIT_AS, 500 << 20);
  for (const auto engine : {nqueens::Engine::join, nqueens::Engine::dfs, nqueens::Engine::join}) {
    const Seen seen = count_on(64, engine);
    require(seen.threads > 2 && seen.threads < 64, "each call has the threads that fit");
    require(seen.heard("running on " + std::to_string(seen.threads) + " of 64"), "and says so");
    list_on(64);
  }
}

void pin_main_thread() {
  if (cpus_of_all_threads() < 2) throw CannotStage();
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(::sched_getcpu(), &one);
  require(::sched_setaffinity(0, sizeof one, &one) == 0, "the test can set its affinity");
}

void pinned_main_thread() {
  pin_main_thread();
  const Seen seen = count_on(2);
  require(seen.threads == 1 && seen.heard("pinned to 1 of"), "the pinning is told");
  require(count_on(0).notices.empty(), "the default follows affinity without a word");
}

void kmp_affinity() {
  pin_main_thread();
  ::setenv("KMP_AFFINITY", "granularity=fine,compact", 1);
  require(count_on(0).heard("pinned to 1 of"), "pinning that may be OpenMP's doing is told");
}

// `ulimit -d` charges a thread for its stack, but not for the 64 MB that glibc reserves for its
// heap.
void little_data_space() {
  const tbb::global_control many(parallelism, 16);
  set_limit(RLIMIT_DATA, 500 << 20);
  require(count_on(16).threads == 16, "all threads fit");
}

// Run with OMP_PROC_BIND=true and OMP_PLACES=threads. The runtime is loaded as Python loads it.
void openmp() {
  void* const runtime = ::dlopen("libgomp.so.1", RTLD_NOW | RTLD_LOCAL);
  if (runtime == nullptr) throw CannotStage();
  const int places = reinterpret_cast<int (*)()>(::dlsym(runtime, "omp_get_num_places"))();
  if (places < 2 || cpus_of_all_threads() != 1) throw CannotStage();
  const Seen seen = count_on(2);
  require(seen.threads == 2 && seen.cpus == places, "a helper may use all of OpenMP's CPUs");
  require(seen.notices.empty() && cpus_of_all_threads() == 1, "the main thread stays pinned");
  const tbb::global_control one(parallelism, 1);
  require(count_on(2).threads == 1, "the host's own limit still holds");
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string_view, void (*)()> hosts{
      {"fork_after_threads", fork_after_threads},
      {"fork_during_a_call", fork_during_a_call},
      {"calls_share_the_limit", calls_share_the_limit},
      {"few_processes", few_processes},
      {"little_address_space", little_address_space},
      {"little_data_space", little_data_space},
      {"kmp_affinity", kmp_affinity},
      {"pinned_main_thread", pinned_main_thread},
      {"openmp", openmp}};
  try {
    hosts.at(argc == 2 ? argv[1] : "")();
  } catch (const CannotStage&) {
    return 77;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
