#include "parallel/run/machine.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "parallel/run/affinity.hpp"

namespace nqueens {
namespace {

namespace fs = std::filesystem;

// Nothing for a missing file, or for "max" and -1, which mean no limit.
std::optional<std::uint64_t> read_number(std::istream&& in) {
  std::int64_t value = 0;
  if (in >> value && value >= 0) return value;
  return std::nullopt;
}

std::optional<std::uint64_t> read_field(const fs::path& file, const std::string& name) {
  std::ifstream in(file);
  for (std::string line; std::getline(in, line);) {
    if (line.starts_with(name)) return read_number(std::istringstream(line.substr(name.size())));
  }
  return std::nullopt;
}

// The folders of this process's groups and all their ancestors, any of which may hold the limit.
// A line of /proc/self/cgroup is "id:controllers:path", with no controllers in version 2.
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders{root / "sys/fs/cgroup"};
  std::ifstream in(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string path;
  while (std::getline(in, id, ':') && std::getline(in, controllers, ':') &&
         std::getline(in, path)) {
    const bool listed = ("," + controllers + ",").find("," + controller + ",") != std::string::npos;
    if (!controllers.empty() && !listed) continue;
    folders.push_back(folders.front() / (listed ? controller : ""));
    for (const fs::path& part : fs::path(path).relative_path()) {
      folders.push_back(folders.back() / part);
    }
  }
  return folders;
}

std::optional<double> quota_of(const fs::path& group) {
  std::ifstream both(group / "cpu.max");
  double quota = 0;
  double period = 0;
  if (!(both >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) return quota / period;
  return std::nullopt;
}

template <class Number>
void tighten(std::optional<Number>& limit, const std::optional<Number>& other) {
  if (other && (!limit || *other < *limit)) limit = other;
}

std::optional<std::uint64_t> room_in(const fs::path& group) {
  const auto number = [&](const char* name) { return read_number(std::ifstream(group / name)); };
  std::optional<std::uint64_t> limit = number("memory.max");
  tighten(limit, number("memory.high"));  // past this the kernel throttles us, which is no better
  const bool version_2 = limit.has_value();
  if (!version_2) limit = number("memory.limit_in_bytes");
  if (!limit) return std::nullopt;
  std::uint64_t used = number(version_2 ? "memory.current" : "memory.usage_in_bytes").value_or(0);
  // Cached files count as used, but the kernel drops them on demand. In version 1, only the fields
  // named total_ include child groups, as the usage does.
  for (const std::string name : {"inactive_file ", "active_file "}) {
    const auto cached = read_field(group / "memory.stat", version_2 ? name : "total_" + name);
    used -= std::min(used, cached.value_or(0));
  }
  return *limit - std::min(*limit, used);
}

std::optional<std::uint64_t> free_on_machine(const fs::path& root) {
  if (const auto kilobytes = read_field(root / "proc/meminfo", "MemAvailable:")) {
    return *kilobytes * 1024;
  }
  const long pages = ::sysconf(_SC_PHYS_PAGES);
  if (pages <= 0) return std::nullopt;
  return static_cast<std::uint64_t>(pages) * ::sysconf(_SC_PAGESIZE) / 2;
}

}  // namespace

std::optional<double> cpu_quota(const fs::path& root) {
  std::optional<double> quota;
  for (const fs::path& group : control_groups(root, "cpu")) tighten(quota, quota_of(group));
  return quota;
}

int available_threads(const fs::path& root) {
  const auto cores = static_cast<double>(process_cpus().size());
  return static_cast<int>(std::ceil(std::min(cores, cpu_quota(root).value_or(cores))));
}

std::optional<std::uint64_t> available_memory(const fs::path& root) {
  std::optional<std::uint64_t> bytes = free_on_machine(root);
  for (const fs::path& group : control_groups(root, "memory")) tighten(bytes, room_in(group));
  return bytes;
}

std::optional<std::uint64_t> address_space_left(std::uint64_t reserved) {
  std::optional<std::uint64_t> left;
  for (const auto& [resource, field] :
       {std::pair{RLIMIT_AS, "VmSize:"}, {RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::uint64_t allowed = limit.rlim_cur;
    const std::uint64_t used = read_field("/proc/self/status", field).value_or(0) * 1024 +
                               (resource == RLIMIT_AS ? reserved : 0);
    tighten(left, {allowed - std::min(allowed, used)});
  }
  return left;
}

}  // namespace nqueens
