#include "bench/scaling/topology.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <functional>
#include <map>
#include <new>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "nqueens/errors.hpp"
#include "parallel/run/affinity.hpp"

namespace nqueens::scaling {

#ifdef NQUEENS_HAVE_HWLOC
namespace {

using Machine = std::unique_ptr<hwloc_topology, decltype(&hwloc_topology_destroy)>;
using CpuSet = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

[[noreturn]] void fail(std::string_view action) {
  throw ResourceError(fmt::format("cannot {}: {}", action, std::generic_category().message(errno)));
}

CpuSet empty_set() {
  CpuSet set(hwloc_bitmap_alloc(), hwloc_bitmap_free);
  if (!set) throw std::bad_alloc();
  return set;
}

// Returns null on failure.
Machine load_machine() {
  hwloc_topology_t raw = nullptr;
  Machine machine(hwloc_topology_init(&raw) == 0 ? raw : nullptr, hwloc_topology_destroy);
  if (machine && hwloc_topology_load(raw) != 0) machine.reset();
  return machine;
}

CpuSet allowed_cpus(hwloc_topology_t machine) {
  CpuSet allowed = empty_set();
  if (hwloc_get_cpubind(machine, allowed.get(), HWLOC_CPUBIND_THREAD) != 0) {
    hwloc_bitmap_fill(allowed.get());
  }
  hwloc_bitmap_and(allowed.get(), allowed.get(), hwloc_topology_get_topology_cpuset(machine));
  return allowed;
}

std::vector<hwloc_obj_t> objects_within(hwloc_topology_t machine, hwloc_const_cpuset_t allowed,
                                        hwloc_obj_type_t type) {
  std::vector<hwloc_obj_t> found;
  hwloc_obj_t object = nullptr;
  while ((object = hwloc_get_next_obj_by_type(machine, type, object)) != nullptr) {
    if (hwloc_bitmap_intersects(object->cpuset, allowed) != 0) found.push_back(object);
  }
  return found;
}

std::string as_list(hwloc_const_cpuset_t set) {
  std::string list(hwloc_bitmap_list_snprintf(nullptr, 0, set), '\0');
  hwloc_bitmap_list_snprintf(list.data(), list.size() + 1, set);
  return list;
}

// Most ARM systems have no model name, only the designer's and the part's numbers.
std::string model_of(hwloc_obj_t object) {
  for (; object != nullptr; object = object->parent) {
    if (const char* model = hwloc_obj_get_info_by_name(object, "CPUModel")) return model;
    const char* designer = hwloc_obj_get_info_by_name(object, "CPUImplementer");
    const char* part = hwloc_obj_get_info_by_name(object, "CPUPart");
    if (designer != nullptr && part != nullptr) {
      return fmt::format("implementer {}, part {}", designer, part);
    }
  }
  return "";
}

struct Cpu {
  int sibling;  // 0 for the first allowed CPU of its core
  int kind;     // higher is faster
  unsigned number;
};

std::vector<Cpu> cpus_within(hwloc_topology_t machine, hwloc_const_cpuset_t allowed) {
  std::vector<Cpu> cpus;
  std::map<hwloc_obj_t, int> seen;
  for (hwloc_obj_t cpu : objects_within(machine, allowed, HWLOC_OBJ_PU)) {
    hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(machine, HWLOC_OBJ_CORE, cpu);
    cpus.push_back({seen[core != nullptr ? core : cpu]++,
                    hwloc_cpukinds_get_by_cpuset(machine, cpu->cpuset, 0), cpu->os_index});
  }
  return cpus;
}

// What the system says of one of hwloc's kinds of CPU. Empty or 0 is unknown.
struct KindFacts {
  std::string type;
  double top_megahertz = 0;
  double capacity = 0;  // the kernel's own rating of its speed
};

KindFacts facts_of_kind(hwloc_topology_t machine, int kind) {
  unsigned count = 0;
  hwloc_info_s* infos = nullptr;
  hwloc_cpukinds_get_info(machine, kind, nullptr, nullptr, &count, &infos, 0);
  KindFacts facts;
  for (unsigned i = 0; i < count; ++i) {
    const std::string_view name = infos[i].name;
    if (name == "CoreType" || name == "DarwinCompatible") facts.type = infos[i].value;
    if (name == "FrequencyMaxMHz") facts.top_megahertz = std::atof(infos[i].value);
    if (name == "LinuxCapacity") facts.capacity = std::atof(infos[i].value);
  }
  return facts;
}

// hwloc puts cores with different top clocks into different kinds. But cores of one design differ
// too: the best ones of a chip may run 3% faster, and a chiplet with stacked cache 9% slower. A
// hybrid CPU's small cores are at least a fifth slower, so the line is drawn at 12%.
bool are_one_type(const KindFacts& one, const KindFacts& other) {
  const auto are_close = [](double a, double b) { return std::min(a, b) >= 0.88 * std::max(a, b); };
  return one.type == other.type && are_close(one.top_megahertz, other.top_megahertz) &&
         are_close(one.capacity, other.capacity);
}

std::string name_of_kind(const KindFacts& facts, int kind) {
  std::vector<std::string> parts;
  if (!facts.type.empty()) parts.push_back(facts.type);
  if (facts.top_megahertz > 0) parts.push_back(fmt::format("{:.0f} MHz", facts.top_megahertz));
  return parts.empty() ? fmt::format("kind {}", kind) : fmt::to_string(fmt::join(parts, " "));
}

// Gathers hwloc's kinds into types of core. Each type is named after the fastest kind in it.
std::vector<CoreKind> kinds_of(hwloc_topology_t machine, const std::vector<Cpu>& cpus) {
  std::vector<CoreKind> types;
  KindFacts fastest;
  for (int kind = hwloc_cpukinds_get_nr(machine, 0) - 1; kind >= 0; --kind) {
    const KindFacts facts = facts_of_kind(machine, kind);
    if (types.empty() || !are_one_type(fastest, facts)) {
      fastest = facts;
      types.push_back({name_of_kind(facts, kind), 0, 0});
    }
    for (const Cpu& cpu : cpus) {
      types.back().cpus += cpu.kind == kind ? 1 : 0;
      types.back().cores += cpu.kind == kind && cpu.sibling == 0 ? 1 : 0;
    }
  }
  if (types.size() < 2) return {};
  std::erase_if(types, [](const CoreKind& type) { return type.cpus == 0; });
  return types;
}

std::vector<Cache> caches_within(hwloc_topology_t machine, hwloc_const_cpuset_t allowed) {
  std::vector<Cache> caches;
  for (const auto& [type, name] : {std::pair{HWLOC_OBJ_L1CACHE, "L1d"},
                                   {HWLOC_OBJ_L2CACHE, "L2"},
                                   {HWLOC_OBJ_L3CACHE, "L3"},
                                   {HWLOC_OBJ_L4CACHE, "L4"}}) {
    std::map<std::uint64_t, int, std::greater<>> counts;
    for (hwloc_obj_t cache : objects_within(machine, allowed, type)) {
      ++counts[cache->attr->cache.size];
    }
    for (const auto& [bytes, count] : counts) caches.push_back({name, bytes, count});
  }
  return caches;
}

class HwlocPinner final : public Pinner {
 public:
  explicit HwlocPinner(Machine machine)
      : machine_(std::move(machine)),
        allowed_(allowed_cpus(machine_.get())),
        order_(describe(machine_.get(), allowed_.get()).pin_order) {}

  void pin(int position) const override {
    const unsigned cpu = order_.at(position % order_.size());
    const CpuSet set = empty_set();
    hwloc_bitmap_only(set.get(), cpu);
    if (hwloc_set_cpubind(machine_.get(), set.get(), HWLOC_CPUBIND_THREAD) != 0) {
      fail(fmt::format("pin a thread to CPU {}", cpu));
    }
  }

  void release() const noexcept override {
    hwloc_set_cpubind(machine_.get(), allowed_.get(), HWLOC_CPUBIND_THREAD);
  }

 private:
  Machine machine_;
  CpuSet allowed_;
  std::vector<unsigned> order_;
};

}  // namespace

Topology describe(hwloc_topology_t machine, hwloc_const_cpuset_t allowed) {
  Topology topology;
  const std::vector<hwloc_obj_t> packages = objects_within(machine, allowed, HWLOC_OBJ_PACKAGE);
  topology.cpu_model = model_of(packages.empty() ? hwloc_get_root_obj(machine) : packages.front());
  topology.packages = static_cast<int>(packages.size());
  topology.numa_nodes =
      static_cast<int>(objects_within(machine, allowed, HWLOC_OBJ_NUMANODE).size());
  topology.machine_cpus = hwloc_bitmap_weight(hwloc_topology_get_complete_cpuset(machine));
  topology.affinity = as_list(allowed);
  topology.caches = caches_within(machine, allowed);

  std::vector<Cpu> cpus = cpus_within(machine, allowed);
  std::ranges::stable_sort(cpus, {},
                           [](const Cpu& cpu) { return std::pair(cpu.sibling, -cpu.kind); });
  for (const Cpu& cpu : cpus) {
    topology.pin_order.push_back(cpu.number);
    topology.cpus += 1;
    topology.cores += cpu.sibling == 0 ? 1 : 0;
    topology.threads_per_core = cpu.sibling + 1;
  }
  topology.core_kinds = kinds_of(machine, cpus);
  return topology;
}

Topology detect_topology() {
  const Machine machine = load_machine();
  if (!machine) return {};
  return describe(machine.get(), allowed_cpus(machine.get()).get());
}

std::unique_ptr<Pinner> make_pinner() {
  Machine machine = load_machine();
  if (!machine) fail("read the machine's topology");
  // hwloc would report success and bind nothing.
  if (hwloc_topology_is_thissystem(machine.get()) == 0) {
    throw ResourceError(
        "cannot pin threads: hwloc describes another machine (is HWLOC_SYNTHETIC or "
        "HWLOC_XMLFILE set?)");
  }
  return std::make_unique<HwlocPinner>(std::move(machine));
}

#else

Topology detect_topology() {
  Topology topology;
  topology.cpus = static_cast<int>(process_cpus().size());
  return topology;
}

std::unique_ptr<Pinner> make_pinner() {
  throw std::invalid_argument(
      "--pin needs hwloc, and this program was built without it: install hwloc's headers "
      "(libhwloc-dev) and rebuild");
}

#endif

}  // namespace nqueens::scaling
