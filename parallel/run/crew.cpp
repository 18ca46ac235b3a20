#include "parallel/run/crew.hpp"

#include <dlfcn.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_group.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <new>
#include <system_error>
#include <thread>

#include "parallel/run/machine.hpp"

namespace nqueens {
namespace {

constexpr std::uint64_t megabyte = 1 << 20;

// glibc reserves this much for a thread's heap, and keeps it for a later thread. Until it is
// written to, it counts against `ulimit -v` but not against `ulimit -d`.
constexpr std::uint64_t heap_of_a_thread = 64 * megabyte;

// Enough for a dfs search or a listing, with TBB's own bookkeeping.
constexpr std::uint64_t scratch_of_a_thread = 2 * megabyte;

// oneTBB 2023 waits for ever on a lock of its own if its first allocation fails.
constexpr std::uint64_t room_to_start_tbb = 16 * megabyte;

// These describe all calls in the process.
std::atomic<bool> forked_during_use = false;
std::atomic<int> callers_at_work = 0;
std::atomic<int> helpers_at_work = 0;
std::atomic<int> most_helpers_at_work = 0;

// A thread that has used TBB calls into it as it exits, and crashes if dlclose() has unmapped it.
// So this keeps the file that holds our code mapped. If a plugin links us statically, that file is
// the plugin.
void stay_loaded() {
  Dl_info self{};
  if (::dladdr(&callers_at_work, &self) == 0) return;
  // This fails in a main program, which is never unloaded. The host must not see that error.
  if (::dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == nullptr) ::dlerror();
}

void in_forked_child() {
  if (callers_at_work > 0) forked_during_use = true;
}

std::size_t stack_size() {
  return tbb::global_control::active_value(tbb::global_control::thread_stack_size);
}

// Takes one of the process's places for a helper, if any of `places` is free.
bool take_place(int places) {
  int taken = helpers_at_work;
  while (taken < places && !helpers_at_work.compare_exchange_weak(taken, taken + 1)) {
  }
  return taken < places;
}

// The host's tbb::global_control limit, or else the number of the process's CPUs.
int thread_limit() {
  constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
  const auto active = [] { return tbb::global_control::active_value(parallelism); };
  const std::size_t limit = std::min<std::size_t>(active(), 1 << 20);
  if (static_cast<int>(limit) != tbb::info::default_concurrency()) return static_cast<int>(limit);
  const std::size_t cpus = process_cpus().size();
  if (cpus <= limit) return static_cast<int>(cpus);
  // TBB's default comes from the main thread's affinity alone, which OpenMP may have narrowed. A
  // control of ours replaces that default, but yields to a lower control of the host's.
  const tbb::global_control all(parallelism, cpus);
  return static_cast<int>(active());
}

// All that are available, or fewer when called from inside a smaller arena of the host's.
int default_threads() {
  const int arena = tbb::this_task_arena::max_concurrency();
  const int available = available_threads();
  return arena == tbb::info::default_concurrency() ? available : std::min(available, arena);
}

// taskset and batch systems give a process its share by pinning it, so the default follows that
// without a notice. There is one if pinning overrules a number that was asked for, or if an OpenMP
// runtime may have done it.
void mention_pinning(int requested, int threads, const NoticeSink& notice) {
  const int cpus = static_cast<int>(process_cpus().size());
  if (threads != cpus || cpus >= machine_cpu_count()) return;
  if (requested == 0 ? !openmp_binds_threads() : requested <= threads) return;
  notice({Notice::Kind::threads, running_on(threads, requested) + ": the process is pinned to " +
                                     std::to_string(cpus) + " of " +
                                     std::to_string(machine_cpu_count()) +
                                     " CPUs, as by OMP_PROC_BIND, taskset or a batch system"});
}

}  // namespace

UsingTbb::UsingTbb() {
  ++callers_at_work;
  static std::atomic<bool> prepared = false;
  if (prepared.exchange(true)) return;
  ::pthread_atfork(nullptr, nullptr, in_forked_child);
  stay_loaded();
}

UsingTbb::~UsingTbb() { --callers_at_work; }

int usable_threads(int requested, const NoticeSink& notice) {
  if (requested == 1) return 1;
  if (forked_during_use) {
    if (notice) {
      notice({Notice::Kind::threads,
              running_on(1, requested) +
                  ": this process was forked while another call was using threads"});
    }
    return 1;
  }
  const UsingTbb using_tbb;
  const int threads = std::min(requested != 0 ? requested : default_threads(), thread_limit());
  if (notice) mention_pinning(requested, threads, notice);
  return threads;
}

std::optional<std::uint64_t> address_space_beside_crew(int threads) {
  if (threads == 1) return address_space_left();
  const std::uint64_t helpers = threads - 1;
  const std::uint64_t idle_heaps = std::max(most_helpers_at_work - helpers_at_work, 0);
  const std::uint64_t new_heaps = helpers - std::min(helpers, idle_heaps);
  const auto left = address_space_left(new_heaps * heap_of_a_thread);
  if (!left) return std::nullopt;
  return *left - std::min<std::uint64_t>(*left, helpers * stack_size());
}

std::string running_on(int threads, int requested) {
  return "running on " + std::to_string(threads) +
         (requested == 0 ? "" : " of " + std::to_string(requested)) +
         (requested == 0 && threads == 1 ? " thread" : " threads");
}

// A thread that takes tasks from the arena until it is dismissed. TBB runs tasks on any thread that
// waits, so a helper waits for a task of its own that is never run, only dropped.
class Crew::Helper {
 public:
  explicit Helper(tbb::task_arena& arena) : arena_(arena), never_run_(group_.defer([] {})) {}

  ~Helper() {
    dismiss();
    if (!started_) return;
    ::pthread_join(thread_, nullptr);
    --helpers_at_work;
  }

  // Returns 0, or the system's error number. std::thread could not be given TBB's stack size.
  int start(const Cpus& cpus) {
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, stack_size());
    int error = ::pthread_create(&thread_, &attributes, help, this);
    if (error == EAGAIN) {  // threads that have just been joined may still count against a limit
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      error = ::pthread_create(&thread_, &attributes, help, this);
    }
    ::pthread_attr_destroy(&attributes);
    started_ = error == 0;
    if (started_) let_thread_run_on(thread_, cpus);
    return error;
  }

  void wait_until_set_up() const {
    while (!set_up_) std::this_thread::yield();
  }

  void dismiss() { never_run_ = tbb::task_handle(); }

 private:
  static void* help(void* helper) {
    Helper& self = *static_cast<Helper*>(helper);
    try {
      self.arena_.execute([&] {
        self.set_up_ = true;
        self.group_.wait();
      });
    } catch (const std::bad_alloc&) {
      self.set_up_ = true;  // TBB had no room for this thread, so the others do its share
    }
    return nullptr;
  }

  tbb::task_arena& arena_;
  tbb::task_group group_;
  tbb::task_handle never_run_;
  pthread_t thread_{};
  bool started_ = false;
  std::atomic<bool> set_up_ = false;
};

Crew::Crew(int threads, const NoticeSink& notice)
    : size_(threads),
      limit_(std::max(threads, thread_limit())),
      cpus_(process_cpus()),
      arena_(threads, threads) {
  static std::atomic<bool> tbb_has_started = false;
  if (!tbb_has_started && address_space_left().value_or(room_to_start_tbb) < room_to_start_tbb) {
    throw std::bad_alloc();
  }
  arena_.initialize();
  tbb_has_started = true;
  std::string cause = "the address space (ulimit -v or -d) has room for no more";
  address_space_is_limited_ = address_space_left().has_value();
  while (address_space_is_limited_ && size_ > 1 &&
         address_space_beside_crew(size_) < size_ * scratch_of_a_thread) {
    --size_;
  }
  for (int i = 1; i < size_; ++i) helpers_.push_back(std::make_unique<Helper>(arena_));
  if (const int error = start_helpers(); error != 0) {
    cause = "the system would start no more (" + std::generic_category().message(error) +
            "; see ulimit -u)";
  }
  if (size_ < threads && notice) {
    notice({Notice::Kind::threads, running_on(size_, threads) + ": " + cause});
  }
}

// All are dismissed before the first is joined, so that they wind up together.
Crew::~Crew() {
  for (const auto& helper : helpers_) helper->dismiss();
}

int Crew::start_helpers() {
  while (started_ + 1 < size_ && take_place(limit_ - callers_at_work)) {
    Helper& helper = *helpers_[started_];
    if (const int error = helper.start(cpus_); error != 0) {
      --helpers_at_work;
      size_ = started_ + 1;
      return error;
    }
    ++started_;
    most_helpers_at_work = std::max<int>(most_helpers_at_work, helpers_at_work);
    // To align a new heap, glibc maps twice its size for a moment. Several at once would not fit.
    if (address_space_is_limited_) helper.wait_until_set_up();
  }
  return 0;
}

void Crew::reinforce() { start_helpers(); }

void Crew::run(const std::function<void()>& job) { arena_.execute(job); }

}  // namespace nqueens
