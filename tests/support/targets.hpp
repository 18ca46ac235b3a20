#pragma once

#include <doctest/doctest.h>

#include "core/simd/target.hpp"

namespace nqueens::test {

// Calls check(simd) for each vector target that can run here.
template <class Check>
void on_every_target(const Check& check) {
  for (const Simd simd : Simd::available()) {
    CAPTURE(simd.name);
    if (!simd.is_scalar()) check(simd);
  }
}

}  // namespace nqueens::test
