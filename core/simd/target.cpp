#include "core/simd/target.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

#include "core/simd/neon.hpp"

#if HWY_ARCH_ARM_A64 && defined(__linux__)
#include <sys/prctl.h>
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

#if HWY_ARCH_X86
// Highway's own detection also demands AES and PCLMUL, which no kernel uses and many virtual
// machines hide. The compiler's is exact, and knows whether the system saves the wide registers.
std::int64_t targets_of_this_cpu() {
  __builtin_cpu_init();
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.1") && __builtin_cpu_supports("sse4.2") &&
                    __builtin_cpu_supports("popcnt");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
  const bool bitalg =
      avx512 && __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vbmi") &&
      __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vnni") &&
      __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("gfni");
  return (ssse3 ? HWY_SSSE3 : 0) | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) |
         (avx512 ? HWY_AVX3 : 0) | (bitalg ? HWY_AVX3_DL : 0);
}
#else
std::int64_t targets_of_this_cpu() { return hwy::SupportedTargets(); }
#endif

// As on Graviton4 and Grace. There our SVE build has half of NEON's block width, and Highway
// emulates its shuffles.
bool sve_is_as_narrow_as_neon() {
#if HWY_ARCH_ARM_A64 && defined(__linux__)
  return (::prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK) == 16;
#else
  return false;
#endif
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
  if (sve_is_as_narrow_as_neon()) std::ranges::reverse(found);  // ARM has only these two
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
