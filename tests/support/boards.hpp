// Plain answers and seeded boards for the suites to compare with.
#pragma once

#include <cstdint>
#include <ostream>
#include <random>
#include <vector>

#include "bench/suites/turned.hpp"
#include "core/plan.hpp"

namespace nqueens::test {

// Backtracking with arrays and no bit tricks, in lexicographic order.
std::vector<Solution> naive_solutions(const Problem& problem);

// Each square is blocked with the given chance in a hundred.
Problem random_problem(int n, unsigned percent_blocked, std::mt19937& random);

// A random solution as a puzzle, with the queens of `empty` random rows taken off.
Board with_empty_rows(int n, int empty, std::uint64_t seed);

// A puzzle with a solution, whose first `open_rows` rows are open. The others have two squares
// each.
Board ramp(int n, int open_rows, std::uint64_t seed);

using suites::turned;

// Every task on one worker, without the runner.
Count sum_of_tasks(const Plan& plan, const WorkerSettings& settings = {});

}  // namespace nqueens::test
