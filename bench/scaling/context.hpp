// What a reader must know about the machine and the build to compare one result with another.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/scaling/topology.hpp"

namespace nqueens::scaling {

struct Context {
  Topology topology;
  int available_threads = 1;    // within both affinity and quota
  std::optional<double> quota;  // in CPUs
  std::string governor;         // empty if unknown
  std::optional<double> load;   // over the minute before
  std::string system;           // "Linux 6.1.0 x86_64"
  std::string compiler;
  std::string build_type;
  std::string version;
  std::vector<std::string> simd_targets;  // fastest first
};

Context read_context();

// The frequency governors of those CPUs, each named once. `root` stands for "/".
std::string read_governor(const std::vector<unsigned>& cpus,
                          const std::filesystem::path& root = "/");

}  // namespace nqueens::scaling
