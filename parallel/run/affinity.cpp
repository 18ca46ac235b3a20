#include "parallel/run/affinity.hpp"

#include <dlfcn.h>
#include <sched.h>
#include <strings.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <string_view>

#ifdef __linux__
#include <link.h>
#endif

namespace nqueens {
namespace {

#ifdef __linux__

// One cpu_set_t ends at CPU 1023, and the kernel refuses a mask that is shorter than its own.
using Mask = std::array<cpu_set_t, 8>;

void add_cpus_of_thread(pid_t thread, Cpus& cpus) {
  Mask mask{};
  if (::sched_getaffinity(thread, sizeof mask, mask.data()) != 0) return;
  for (int cpu = 0, left = CPU_COUNT_S(sizeof mask, mask.data()); left > 0; ++cpu) {
    if (!CPU_ISSET_S(cpu, sizeof mask, mask.data())) continue;
    cpus.push_back(cpu);
    --left;
  }
}

template <class Function>
Function* host_function(void* library, const char* name) {
  void* const found = ::dlsym(library, name);
  if (found == nullptr) ::dlerror();  // the host must not see that error
  return reinterpret_cast<Function*>(found);
}

// OpenMP calls the groups of CPUs that it binds threads to "places". They lie within what taskset
// or a batch system allowed. We do not link OpenMP, so its functions are looked up by name.
void add_places_of(void* runtime, Cpus& cpus) {
  auto* const count_places = host_function<int()>(runtime, "omp_get_num_places");
  auto* const count_cpus = host_function<int(int)>(runtime, "omp_get_place_num_procs");
  auto* const list_cpus = host_function<void(int, int*)>(runtime, "omp_get_place_proc_ids");
  if (count_places == nullptr || count_cpus == nullptr || list_cpus == nullptr) return;
  for (int place = 0; place < count_places(); ++place) {
    const std::size_t end = cpus.size();
    cpus.resize(end + count_cpus(place));
    list_cpus(place, cpus.data() + end);
  }
}

// Python loads its modules with RTLD_LOCAL, so a runtime that came with one is not in the global
// scope. It is found by its name instead: libgomp, libomp or libiomp5.
void add_openmp_places(Cpus& cpus) {
  add_places_of(RTLD_DEFAULT, cpus);
  std::vector<std::string> runtimes;
  const auto collect = [](dl_phdr_info* library, std::size_t /*size*/, void* names) {
    const std::string_view path = library->dlpi_name;
    if (path.find("omp", path.rfind('/') + 1) != std::string_view::npos) {
      static_cast<std::vector<std::string>*>(names)->emplace_back(path);
    }
    return 0;
  };
  ::dl_iterate_phdr(collect, &runtimes);
  for (const std::string& path : runtimes) {
    void* const runtime = ::dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (runtime == nullptr) continue;
    add_places_of(runtime, cpus);
    ::dlclose(runtime);
  }
}

#endif

}  // namespace

int machine_cpu_count() {
  static const int count = static_cast<int>(std::max(::sysconf(_SC_NPROCESSORS_ONLN), 1L));
  return count;
}

double share_of_cpus(const Cpus& own, const std::vector<Cpus>& all) {
  double share = 0;
  for (const int cpu : own) {
    const auto has_it = [&](const Cpus& cpus) { return std::ranges::binary_search(cpus, cpu); };
    share += 1.0 / static_cast<double>(std::ranges::count_if(all, has_it));
  }
  return share;
}

std::optional<std::string> confining_part(int cpus, int machine_cpus, int threads) {
  if (cpus >= machine_cpus || (threads != 0 && threads <= cpus)) return std::nullopt;
  if (cpus == 1) return "one core";
  return std::to_string(cpus) + " of its machine's " + std::to_string(machine_cpus) + " CPUs";
}

bool openmp_binds_threads() {
  // Intel's and LLVM's runtimes let this one overrule the others.
  if (const char* affinity = std::getenv("KMP_AFFINITY")) {
    const std::string_view words = affinity;
    if (words.find("none") == words.npos && words.find("disabled") == words.npos) return true;
  }
  if (const char* bind = std::getenv("OMP_PROC_BIND")) return ::strcasecmp(bind, "false") != 0;
  return std::getenv("OMP_PLACES") != nullptr || std::getenv("GOMP_CPU_AFFINITY") != nullptr;
}

Cpus process_cpus() {
  Cpus cpus;
#ifdef __linux__
  add_cpus_of_thread(0, cpus);
  add_cpus_of_thread(::getpid(), cpus);
  if (openmp_binds_threads()) add_openmp_places(cpus);
  std::ranges::sort(cpus);
  cpus.erase(std::unique(cpus.begin(), cpus.end()), cpus.end());
#endif
  if (cpus.empty()) {
    cpus.resize(machine_cpu_count());
    std::iota(cpus.begin(), cpus.end(), 0);
  }
  return cpus;
}

void let_thread_run_on([[maybe_unused]] pthread_t thread, [[maybe_unused]] const Cpus& cpus) {
#ifdef __linux__
  Mask mask{};
  for (const int cpu : cpus) CPU_SET_S(cpu, sizeof mask, mask.data());
  ::pthread_setaffinity_np(thread, sizeof mask, mask.data());
#endif
}

}  // namespace nqueens
