// What this process may use of the machine. TBB honours affinity, but not container limits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace nqueens {

// `root` stands for "/", so that tests can describe other machines.

// The tightest CPU quota of this process's control groups, in cores.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

// The cores that affinity and the quota allow, rounded up.
int available_threads(const std::filesystem::path& root = "/");

// The bytes free on the machine or in the container, whichever is less. Nothing if unknown.
std::optional<std::uint64_t> available_memory(const std::filesystem::path& root = "/");

}  // namespace nqueens
