#include "bench/scaling/context.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <set>

#include "core/simd/target.hpp"
#include "nqueens/nqueens.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens::scaling {
namespace {

namespace fs = std::filesystem;

// The names of CPUs' sensor drivers begin like this. Disks and graphics cards have other names.
constexpr std::array processor_drivers{"coretemp", "k10temp", "zenpower", "cpu", "soc"};

fs::path frequency_folder(const fs::path& root, int cpu) {
  return root / fmt::format("sys/devices/system/cpu/cpu{}/cpufreq", cpu);
}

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
    if (const auto megahertz = read_thousandths(frequency_folder(root, cpu) / "scaling_cur_freq")) {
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
      celsius = std::max(celsius, read_thousandths(file));  // an empty optional is the least
    }
  }
  return celsius;
}

}  // namespace

Context read_context() {
  Context context;
  context.topology = detect_topology();
  context.available_threads = available_threads();
  context.quota = cpu_quota();
  context.governor = read_governor(process_cpus());
  if (double load = 0; ::getloadavg(&load, 1) == 1) context.load = load;
  if (utsname name{}; ::uname(&name) == 0) {
    context.system = fmt::format("{} {} {}", name.sysname, name.release, name.machine);
  }
  context.compiler = NQUEENS_COMPILER;
  context.build_type = NQUEENS_BUILD_TYPE;
  context.version = version();
  for (const Simd& simd : Simd::available()) context.simd_targets.emplace_back(simd.name);
  return context;
}

std::string read_governor(const Cpus& cpus, const fs::path& root) {
  std::set<std::string> governors;
  for (const int cpu : cpus) {
    std::ifstream in(frequency_folder(root, cpu) / "scaling_governor");
    if (std::string governor; in >> governor) governors.insert(governor);
  }
  return fmt::to_string(fmt::join(governors, ", "));
}

Sensors read_sensors(const Cpus& cpus, const fs::path& root) {
  return {mean_clock(cpus, root), hottest(root)};
}

}  // namespace nqueens::scaling
