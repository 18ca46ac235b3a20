// What this process may use of the machine. Affinity, control groups and ulimit each have a say.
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

// The bytes free on the machine or in the container, whichever is less. A system that does not say
// what is free, such as macOS, is taken to have half of its memory free. Nothing if unknown.
std::optional<std::uint64_t> available_memory(const std::filesystem::path& root = "/");

// The bytes that `ulimit -v` and `ulimit -d` still let this process map. Nothing without a limit.
// `reserved` bytes are to be mapped first but not written to, which only `ulimit -v` charges for.
std::optional<std::uint64_t> address_space_left(std::uint64_t reserved = 0);

}  // namespace nqueens
