// The shape of the part of the machine that this process may run on.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#ifdef NQUEENS_HAVE_HWLOC
#include <hwloc.h>
#endif

namespace nqueens::scaling {

struct CoreKind {
  std::string name;
  int cores;
  int cpus;
};

struct Cache {
  std::string name;  // "L1d", "L2", ...
  std::uint64_t bytes;
  int count;
};

// A core is physical, and a CPU is one of its hardware threads. Zero or empty means unknown.
struct Topology {
  std::string cpu_model;
  int packages = 0;
  int numa_nodes = 0;
  int cores = 0;
  int cpus = 0;
  int threads_per_core = 0;          // the most that any core has
  int machine_cpus = 0;              // including those that affinity rules out
  std::string affinity;              // "0-3,8"
  std::vector<CoreKind> core_kinds;  // fastest first; empty unless the CPU is hybrid
  std::vector<Cache> caches;         // data caches only, lowest level first

  // The system's numbers of the CPUs, in the order in which threads are pinned to them. One CPU of
  // every core comes first, fastest kind first, and then the cores' other CPUs.
  std::vector<unsigned> pin_order;
};

// Without hwloc, only `cpus` is known.
Topology detect_topology();

#ifdef NQUEENS_HAVE_HWLOC
// The part of a loaded topology, real or synthetic, that lies within `allowed`.
Topology describe(hwloc_topology_t machine, hwloc_const_cpuset_t allowed);
#endif

class Pinner {
 public:
  virtual ~Pinner() = default;

  // Holds the calling thread on that entry of the pin order, which wraps round. Throws
  // ResourceError if the system refuses.
  virtual void pin(int position) const = 0;

  // Lets the calling thread run wherever the process could at first.
  virtual void release() const noexcept = 0;
};

// Throws std::invalid_argument in a build without hwloc.
std::unique_ptr<Pinner> make_pinner();

}  // namespace nqueens::scaling
