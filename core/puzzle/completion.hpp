// Finishing a puzzle.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>

#include "nqueens/board.hpp"

namespace nqueens {

struct SolveSettings {
  // Decides which completion is found, never whether one is.
  std::optional<std::uint64_t> seed = {};
  std::stop_token stop = {};

  // For this many spells, a few seconds, one thread's search decides which completion is found. It
  // does best on puzzles that take no longer. Meanwhile the other threads can only prove "none".
  std::uint64_t lead = 1 << 14;

  // Lends threads: calls body(0), and body(1) to body(count - 1) as far as it can, side by side.
  using Body = std::function<void(int)>;
  int threads = 1;
  std::function<void(int count, const Body& body)> run = [](int, const Body& body) { body(0); };

  // Called often and one at a time, with the share of the search that has been ruled out.
  std::function<void(double)> alive = [](double) {};
};

// A completion, or nothing if there is proved to be none. The result does not depend on the
// threads. Throws Cancelled.
std::optional<Solution> complete(const Board& board, const SolveSettings& settings);

// With a seed, on the caller's thread.
std::optional<Solution> complete(const Board& board, std::uint64_t seed,
                                 const std::stop_token& stop);

}  // namespace nqueens
