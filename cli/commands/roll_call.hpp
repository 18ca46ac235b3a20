// Whether some solutions are all there are, each once: `check --all`.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>

#include "nqueens/board.hpp"

namespace nqueens::cli {

class RollCall {
 public:
  // For n up to max_count_size.
  explicit RollCall(int n) : n_(n) {}

  // A solution of size n, in any order. Each takes 24 bytes.
  void add(std::span<const int> solution);

  struct Result {
    std::optional<Solution> missing;
    std::optional<Solution> repeated;
  };

  // Lists the true solutions only as far as the first that is missing.
  Result finish();

 private:
  // Five bits a column and twelve columns a word, so that keys sort as their solutions do.
  using Key = std::array<std::uint64_t, 3>;

  static Key key_of(std::span<const int> solution);
  [[nodiscard]] Solution solution_of(const Key& key) const;
  [[nodiscard]] std::optional<Solution> find_missing() const;

  int n_;
  std::deque<Key> keys_;  // a vector would need twice the room to grow
};

}  // namespace nqueens::cli
