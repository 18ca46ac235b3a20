#include "core/simd/target.hpp"

#include <hwy/targets.h>

#include <array>
#include <stdexcept>
#include <string>

namespace nqueens {
namespace {

constexpr std::array<Simd, 7> fastest_first{{{"avx512-bitalg", HWY_AVX3_DL},
                                             {"avx512", HWY_AVX3},
                                             {"avx2", HWY_AVX2},
                                             {"sse4", HWY_SSE4},
                                             {"ssse3", HWY_SSSE3},
                                             {"sve", HWY_SVE},
                                             {"neon", HWY_NEON}}};

std::vector<Simd> detect() {
  const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
  std::vector<Simd> found;
  for (const Simd& simd : fastest_first) {
    if ((usable & simd.target) != 0) found.push_back(simd);
  }
  found.push_back(Simd::scalar());
  return found;
}

}  // namespace

const std::vector<Simd>& Simd::available() {
  static const std::vector<Simd> found = detect();
  return found;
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
