#include <doctest/doctest.h>
#include <sys/prctl.h>

#include <cstdlib>
#include <string>

#include "core/simd/target.hpp"

using namespace nqueens;

namespace {

// CI sets this on emulated CPUs, to a name such as "neon", or "sve" and its bits.
const char* const expected = std::getenv("NQUEENS_EXPECT_SIMD");

std::string chosen() {
  std::string name(Simd::best().name);
  if (name != "sve") return name;
  return name + std::to_string((::prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK) * 8);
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
}

TEST_CASE("an emulated CPU gets the expected target" * doctest::skip(expected == nullptr)) {
  MESSAGE("chose ", chosen());
  CHECK(chosen() == expected);
}
