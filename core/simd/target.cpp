#include "core/simd/target.hpp"

#include <hwy/targets.h>

#include <array>
#include <stdexcept>
#include <string>

#include "core/simd/neon.hpp"

#if HWY_ARCH_X86
#include <cpuid.h>
#endif

namespace nqueens {
namespace {

constexpr std::array<Simd, 7> fastest_first{{{"avx512-bitalg", HWY_AVX3_DL},
                                             {"avx512", HWY_AVX3},
                                             {"avx2", HWY_AVX2},
                                             {"sse4", HWY_SSE4},
                                             {"ssse3", HWY_SSSE3},
                                             {"sve", HWY_SVE},
                                             {"neon", NQUEENS_NEON}}};

// Our kernels for avx512-bitalg use GFNI too, which Highway 1.0.3 does not ask the CPU for.
std::int64_t targets_of_this_cpu() {
#if HWY_ARCH_X86
  unsigned unused = 0;
  unsigned features = 0;
  __get_cpuid_count(7, 0, &unused, &unused, &features, &unused);
  if ((features & bit_GFNI) == 0) return hwy::SupportedTargets() & ~HWY_AVX3_DL;
#endif
  return hwy::SupportedTargets();
}

}  // namespace

std::vector<Simd> Simd::available_on(std::int64_t reported_targets) {
  // Every 64-bit ARM has NEON, but Highway 1.0.3 reports it only together with AES.
  if (HWY_ARCH_ARM_A64 != 0) reported_targets |= NQUEENS_NEON;
  const std::int64_t usable = reported_targets & HWY_TARGETS;
  std::vector<Simd> found;
  for (const Simd& simd : fastest_first) {
    if ((usable & simd.target) != 0) found.push_back(simd);
  }
  found.push_back(Simd::scalar());
  return found;
}

const std::vector<Simd>& Simd::available() {
  static const std::vector<Simd> found = available_on(targets_of_this_cpu());
  return found;
}

std::optional<std::string> Simd::fallback_notice() {
  if (!best().is_scalar()) return std::nullopt;
  return "this build has no vector code that this CPU can run: counting with scalar code, which is "
         "many times slower";
}

Simd Simd::named(std::string_view name) {
  if (name.empty() || name == "auto") return best();
  std::string names = "auto";
  for (const Simd& simd : available()) {
    if (simd.name == name) return simd;
    names += ", " + std::string(simd.name);
  }
  throw std::invalid_argument("vector target '" + std::string(name) +
                              "' is not available here: use one of " + names);
}

}  // namespace nqueens
