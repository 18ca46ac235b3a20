#include <doctest/doctest.h>
#include <hwy/detect_targets.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cstdlib>
#include <string>

#include "core/simd/target.hpp"

using namespace nqueens;

namespace {

// CI sets this on emulated CPUs, to a name such as "neon", or "sve" and its bits.
const char* const expected_target = std::getenv("NQUEENS_EXPECT_SIMD");

std::string chosen_target() {
  std::string name(Simd::best().name);
#ifdef __linux__
  if (name == "sve") name += std::to_string((::prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK) * 8);
#endif
  return name;
}

bool cpu_has_vectors() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("ssse3") != 0;
#elif defined(__aarch64__)
  return true;
#else
  return false;
#endif
}

}  // namespace

TEST_CASE("vectors are chosen wherever the CPU has them") {
  CHECK(Simd::best().is_scalar() != cpu_has_vectors());
  CHECK(Simd::fallback_notice().has_value() != cpu_has_vectors());
}

TEST_CASE("a CPU that reports no extension has scalar code, or NEON if it is a 64-bit ARM") {
  CHECK(Simd::available_on(HWY_SCALAR).front().name == (HWY_ARCH_ARM_A64 ? "neon" : "scalar"));
}

#ifdef __x86_64__
TEST_CASE("avx512-bitalg is not chosen where the CPU lacks GFNI") {
  CHECK((Simd::best().name != "avx512-bitalg" || __builtin_cpu_supports("gfni")));
}
#endif

TEST_CASE("an emulated CPU gets the expected target" * doctest::skip(expected_target == nullptr)) {
  MESSAGE("chose ", chosen_target());
  CHECK(chosen_target() == expected_target);
}
