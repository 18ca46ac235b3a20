// A board's solutions as a lazy range.
#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <ranges>
#include <stop_token>
#include <utility>

#include "nqueens/board.hpp"
#include "nqueens/export.h"

namespace nqueens {

/// An input view of the solutions in lexicographic order. It holds a copy of the board, and is
/// cheap to copy. Each call of begin() starts a search of its own, which runs on the caller's
/// thread and only a small batch ahead of the reader.
class Solutions : public std::ranges::view_base {
  struct Source;
  class Search;

 public:
  /// Copies share one position. A solution is valid until any of them is incremented.
  /// Reading and comparing may search, and so throw Cancelled after a stop request.
  class Iterator {
   public:
    using value_type = Solution;
    using difference_type = std::ptrdiff_t;
    using iterator_concept = std::input_iterator_tag;

    Iterator() = default;

    const Solution& operator*() const { return *current(); }
    const Solution* operator->() const { return current(); }
    NQUEENS_API Iterator& operator++();
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t) const { return current() == nullptr; }

   private:
    friend class Solutions;

    [[nodiscard]] NQUEENS_API const Solution* current() const;  // null at the end

    std::shared_ptr<Search> search_;
  };

  /// Throws std::invalid_argument for a board that for_each_solution refuses.
  NQUEENS_API explicit Solutions(Board board, std::stop_token stop = {});

  [[nodiscard]] NQUEENS_API Iterator begin() const;
  [[nodiscard]] static std::default_sentinel_t end() noexcept { return {}; }

 private:
  std::shared_ptr<const Source> source_;
};

/// `for (const Solution& each : solutions(24) | std::views::take(3))`.
/// To list on many threads, use for_each_solution.
[[nodiscard]] inline Solutions solutions(Board board, std::stop_token stop = {}) {
  return Solutions(std::move(board), std::move(stop));
}

[[nodiscard]] inline Solutions solutions(int n, std::stop_token stop = {}) {
  return Solutions(Board(n), std::move(stop));
}

}  // namespace nqueens
