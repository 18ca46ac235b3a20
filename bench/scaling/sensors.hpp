// The CPU's clock and temperature, from the files in which Linux offers them. Virtual machines and
// other systems have none.
#pragma once

#include <filesystem>
#include <optional>

#include "parallel/run/affinity.hpp"

namespace nqueens::scaling {

struct Sensors {
  std::optional<double> megahertz;  // the mean of the CPUs
  std::optional<double> celsius;    // the hottest of the processor's sensors
};

// `root` stands for "/".
Sensors read_sensors(const Cpus& cpus, const std::filesystem::path& root = "/");

}  // namespace nqueens::scaling
