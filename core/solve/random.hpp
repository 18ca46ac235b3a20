// Seeded random numbers. The standard distributions differ between libraries, and a seed must give
// the same board everywhere.
#pragma once

#include <cstdint>

namespace nqueens {

// Steele, Lea and Flood's SplitMix64.
class SeededRandom {
 public:
  explicit SeededRandom(std::uint64_t seed) : state_(seed) {}

  // One of many unrelated sequences that come from one seed.
  SeededRandom(std::uint64_t seed, std::uint64_t stream)
      : state_(SeededRandom(SeededRandom(seed).next() + stream).next()) {}

  // From 0 to bound - 1.
  int below(int bound) { return static_cast<int>((next() >> 32) * bound >> 32); }

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }

 private:
  std::uint64_t state_;
};

}  // namespace nqueens
