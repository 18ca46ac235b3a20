#include "parallel/machine.hpp"

#include <oneapi/tbb/info.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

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

std::optional<std::uint64_t> room_in(const fs::path& group) {
  const bool version_2 = std::ifstream(group / "memory.max").is_open();
  const auto limit =
      read_number(std::ifstream(group / (version_2 ? "memory.max" : "memory.limit_in_bytes")));
  if (!limit) return std::nullopt;
  const std::uint64_t used =
      read_number(std::ifstream(group / (version_2 ? "memory.current" : "memory.usage_in_bytes")))
          .value_or(0);
  // Cached files count as used, but the kernel drops them on demand.
  const std::uint64_t cached = read_field(group / "memory.stat", "inactive_file ").value_or(0);
  return *limit - std::min(*limit, used - std::min(used, cached));
}

template <class Number>
void tighten(std::optional<Number>& limit, const std::optional<Number>& other) {
  if (other && (!limit || *other < *limit)) limit = other;
}

}  // namespace

std::optional<double> cpu_quota(const fs::path& root) {
  std::optional<double> quota;
  for (const fs::path& group : control_groups(root, "cpu")) tighten(quota, quota_of(group));
  return quota;
}

int available_threads(const fs::path& root) {
  const double cores = tbb::info::default_concurrency();
  return static_cast<int>(std::ceil(std::min(cores, cpu_quota(root).value_or(cores))));
}

std::optional<std::uint64_t> available_memory(const fs::path& root) {
  std::optional<std::uint64_t> bytes = read_field(root / "proc/meminfo", "MemAvailable:");
  if (bytes) *bytes *= 1024;
  for (const fs::path& group : control_groups(root, "memory")) tighten(bytes, room_in(group));
  return bytes;
}

}  // namespace nqueens
