// Picks one target's build of a function. Include it after <hwy/highway.h>.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <stdexcept>

#include "core/simd/neon.hpp"
#include "core/simd/target.hpp"

// Highway always compiles one emulated target. Our plain reference code takes its place.
#define NQUEENS_HAS_VECTORS (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)

// For a kernel's lambdas. In a large file, g++ would leave some of them as calls.
#define NQUEENS_INLINED HWY_ATTR __attribute__((always_inline))

// The address of `function`, which has type `Type`, as compiled for `simd`.
#define NQUEENS_DISPATCH(Type, function, simd)                                    \
  ::nqueens::pick_build<Type>(simd, {{HWY_AVX3_DL, HWY_CHOOSE_AVX3_DL(function)}, \
                                     {HWY_AVX3, HWY_CHOOSE_AVX3(function)},       \
                                     {HWY_AVX2, HWY_CHOOSE_AVX2(function)},       \
                                     {HWY_SSE4, HWY_CHOOSE_SSE4(function)},       \
                                     {HWY_SSSE3, HWY_CHOOSE_SSSE3(function)},     \
                                     {HWY_SVE, HWY_CHOOSE_SVE(function)},         \
                                     {NQUEENS_NEON, NQUEENS_CHOOSE_NEON(function)}})

namespace nqueens {

template <class Function>
struct Build {
  std::int64_t target;
  Function* function;
};

template <class Function>
Function* pick_build(Simd simd, std::initializer_list<Build<Function>> builds) {
  for (const auto& build : builds) {
    if (build.target == simd.target && build.function != nullptr) return build.function;
  }
  throw std::logic_error("no kernel was built for this vector target");
}

}  // namespace nqueens
