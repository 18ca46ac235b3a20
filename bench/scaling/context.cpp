#include "bench/scaling/context.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>

#include <cstdlib>
#include <fstream>
#include <set>

#include "core/simd/target.hpp"
#include "nqueens/nqueens.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens::scaling {
namespace {

std::optional<double> read_load() {
  double load = 0;
  if (::getloadavg(&load, 1) != 1) return std::nullopt;
  return load;
}

std::string read_system() {
  utsname name{};
  if (::uname(&name) != 0) return "";
  return fmt::format("{} {} {}", name.sysname, name.release, name.machine);
}

}  // namespace

std::string read_governor(const std::vector<unsigned>& cpus, const std::filesystem::path& root) {
  std::set<std::string> governors;
  for (const unsigned cpu : cpus) {
    std::ifstream in(root /
                     fmt::format("sys/devices/system/cpu/cpu{}/cpufreq/scaling_governor", cpu));
    if (std::string governor; in >> governor) governors.insert(governor);
  }
  return fmt::to_string(fmt::join(governors, ", "));
}

Context read_context() {
  Context context;
  context.topology = detect_topology();
  context.available_threads = available_threads();
  context.quota = cpu_quota();
  const std::vector<unsigned>& cpus = context.topology.pin_order;
  context.governor = read_governor(cpus.empty() ? std::vector<unsigned>{0} : cpus);
  context.load = read_load();
  context.system = read_system();
  context.compiler = NQUEENS_COMPILER;
  context.build_type = NQUEENS_BUILD_TYPE;
  context.version = version();
  for (const Simd& simd : Simd::available()) context.simd_targets.emplace_back(simd.name);
  return context;
}

}  // namespace nqueens::scaling
