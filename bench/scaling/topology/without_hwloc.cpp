#include <stdexcept>

#include "bench/scaling/topology.hpp"
#include "parallel/run/affinity.hpp"

namespace nqueens::scaling {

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

}  // namespace nqueens::scaling
