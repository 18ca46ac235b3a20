// Timing a random sample of a job, for an estimate.
#pragma once

#include <algorithm>
#include <random>
#include <span>

#include "core/join/quarter.hpp"

namespace nqueens::join {

// A job that should take longer is timed on a sample of about this length.
inline constexpr double sample_nanoseconds = 1e8;

// Leaves the first rows one random square each, until the rows' placements have been cut into more
// than `least` samples. Returns the number of samples for which the one that is left stands.
inline double keep_a_sample(std::span<QuarterRow> rows, double least, std::mt19937_64& random) {
  double samples = 1;
  for (QuarterRow& row : rows) {
    if (samples > least) break;
    const int squares = std::max(std::popcount(row.allowed), 1);
    for (auto skip = random() % squares; skip > 0; --skip) row.allowed &= row.allowed - 1;
    row.allowed = lowest_bit(row.allowed);
    samples *= squares;
  }
  return samples;
}

}  // namespace nqueens::join
