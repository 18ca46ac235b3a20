#pragma once

#include <hwloc.h>

#include "bench/scaling/topology.hpp"

namespace nqueens::scaling {

// The part of any loaded topology, real or synthetic, that lies within `allowed`.
Topology describe(hwloc_topology_t machine, hwloc_const_cpuset_t allowed);

}  // namespace nqueens::scaling
