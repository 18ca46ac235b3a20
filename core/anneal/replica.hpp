// Estimating the number of solutions by annealed importance sampling (Neal, 2001).
//
// Of the n! ways to give each row its own column, far too few are solutions to find by chance: one
// in 10^40 at n = 100. So a replica starts from a random permutation and cools it, by swaps that
// favour fewer attacking pairs more and more. At inverse temperature b, let Z(b) be the sum of
// exp(-b × pairs) over all permutations. Then Z(0) = n!, and each step from b to b' multiplies a
// weight by exp(-(b' - b) × pairs), which estimates Z(b') / Z(b). At the end, the share of the time
// spent with no pair estimates solutions / Z(b). The product has the exact count as its mean,
// however fast the cooling. Slower cooling only makes it vary less.
#pragma once

#include <functional>

#include "core/solve/random.hpp"

namespace nqueens::anneal {

// The cooling steps for each replica of a run that is to take `seconds`, on any machine.
int steps_for(int n, double seconds);

// The natural logarithm of one estimate for n >= 2, or minus infinity for an estimate of 0. It
// takes about `steps` × n swaps. `now_and_then` may throw to end it.
double run_replica(int n, int steps, SeededRandom random,
                   const std::function<void()>& now_and_then);

}  // namespace nqueens::anneal
