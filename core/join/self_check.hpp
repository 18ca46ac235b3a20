#pragma once

#include "core/simd/target.hpp"

namespace nqueens::join {

// Throws VerificationError if the target's kernels disagree with the plain count on a tiny case.
// Only the first call for each target in a process does any work.
void require_sound_kernels(Simd simd);

}  // namespace nqueens::join
