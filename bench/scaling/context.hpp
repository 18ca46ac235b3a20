// What a reader must know about the machine and the build to compare one result with another.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/scaling/topology.hpp"
#include "parallel/run/affinity.hpp"

namespace nqueens::scaling {

struct Context {
  Topology topology;
  int available_threads = 1;    // within both affinity and quota
  std::optional<double> quota;  // in CPUs
  std::string governor;         // empty if unknown
  std::optional<double> load;   // the mean over the last minute
  std::string system;           // "Linux 6.1.0 x86_64"
  std::string compiler;
  std::string build_type;
  std::string version;
  std::vector<std::string> simd_targets;  // fastest first
};

Context read_context();

// The rest comes from files that only Linux has, and that virtual machines mostly lack. `root`
// stands for "/", so that tests can describe other machines.

// The frequency governors of those CPUs, each named once.
std::string read_governor(const Cpus& cpus, const std::filesystem::path& root = "/");

struct Sensors {
  std::optional<double> megahertz;  // the mean of the CPUs
  std::optional<double> celsius;    // the hottest of the processor's sensors
};

Sensors read_sensors(const Cpus& cpus, const std::filesystem::path& root = "/");

}  // namespace nqueens::scaling
