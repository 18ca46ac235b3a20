#include "bench/scaling/sensors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace nqueens::scaling {
namespace {

namespace fs = std::filesystem;

// How the names of processors' sensor drivers begin. Disks and graphics cards have others.
constexpr std::array<std::string_view, 5> processor_drivers{"coretemp", "k10temp", "zenpower",
                                                            "cpu", "soc"};

// The files hold kilohertz, and thousandths of a degree.
std::optional<double> read_thousandths(const fs::path& file) {
  long value = 0;
  if (std::ifstream in(file); in >> value) return static_cast<double>(value) / 1000;
  return std::nullopt;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code missing;
  return {fs::directory_iterator(folder, missing), fs::directory_iterator()};
}

std::optional<double> mean_clock(const Cpus& cpus, const fs::path& root) {
  double sum = 0;
  int readings = 0;
  for (const int cpu : cpus) {
    const auto file = fmt::format("sys/devices/system/cpu/cpu{}/cpufreq/scaling_cur_freq", cpu);
    if (const auto megahertz = read_thousandths(root / file)) {
      sum += *megahertz;
      ++readings;
    }
  }
  return readings > 0 ? std::optional(sum / readings) : std::nullopt;
}

std::optional<double> hottest(const fs::path& root) {
  std::optional<double> celsius;
  for (const fs::path& device : entries_of(root / "sys/class/hwmon")) {
    std::string driver;
    std::ifstream(device / "name") >> driver;
    const auto is_driver = [&](std::string_view start) { return driver.starts_with(start); };
    if (std::ranges::none_of(processor_drivers, is_driver)) continue;
    for (const fs::path& file : entries_of(device)) {
      const std::string name = file.filename();
      if (!name.starts_with("temp") || !name.ends_with("_input")) continue;
      celsius = std::max(celsius, read_thousandths(file));  // no reading is less than any
    }
  }
  return celsius;
}

}  // namespace

Sensors read_sensors(const Cpus& cpus, const fs::path& root) {
  return {mean_clock(cpus, root), hottest(root)};
}

}  // namespace nqueens::scaling
