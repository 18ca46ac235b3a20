// Testing another solver: whether what it found is every solution of a board, each once.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/export.h"
#include "nqueens/options.hpp"

namespace nqueens {

class NQUEENS_API RollCall {
 public:
  /// Throws std::invalid_argument for a board that `count` refuses.
  explicit RollCall(Board board);
  explicit RollCall(int n) : RollCall(Board(n)) {}

  /// Notes a solution, in 24 bytes. They may come in any order.
  /// Returns false, and notes nothing, if the columns do not solve the board.
  bool add(std::span<const int> columns);

  /// Both are empty if every solution was added once.
  struct Result {
    std::optional<Solution> missing;   ///< One of the solutions that were not added.
    std::optional<Solution> repeated;  ///< One of those that were added more than once.
  };

  /// Lists the board's solutions as far as the first that is missing.
  /// Throws Cancelled on a stop request.
  [[nodiscard]] Result finish(const Options& options = {});

 private:
  // For each empty row, five bits say which of the empty columns its queen takes. A word holds
  // twelve rows, the first in the highest bits, so keys sort as their solutions do.
  using Key = std::array<std::uint64_t, 3>;

  [[nodiscard]] Key key_of(std::span<const int> solution) const;
  [[nodiscard]] Solution solution_of(const Key& key) const;
  [[nodiscard]] std::optional<Solution> find_missing(const Options& options) const;

  Board board_;
  std::vector<int> empty_rows_;
  std::vector<int> empty_columns_;
  std::vector<int> place_of_column_;  // in empty_columns_
  std::deque<Key> keys_;              // a vector would need twice the memory to grow
};

}  // namespace nqueens
