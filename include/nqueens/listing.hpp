// The solutions themselves, in lexicographic order. The order is the same on any number of threads.
//
// The search runs only a little ahead of the caller, so memory is bounded, and stopping early saves
// the rest of the time. These functions throw std::invalid_argument for a size that `count`
// refuses, an empty callback or a bad option, and Cancelled on a stop request.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <stop_token>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/config.h"
#include "nqueens/count.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/options.hpp"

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

/// Any function that takes a `const Solution&`, which is valid only during the call. If it returns
/// a value, false ends the listing. If it returns void, it gets every solution.
class Visitor {
 public:
  Visitor(std::nullptr_t = nullptr) noexcept {}  // NOLINT(*-explicit-*)

  template <class Visit>
    requires(!std::same_as<Visit, Visitor> && std::invocable<Visit&, const Solution&>)
  Visitor(Visit visit) {  // NOLINT(*-explicit-*)
    if constexpr (std::is_void_v<std::invoke_result_t<Visit&, const Solution&>>) {
      std::function<void(const Solution&)> each = std::move(visit);
      if (!each) return;
      visit_ = [each = std::move(each)](const Solution& solution) {
        each(solution);
        return true;
      };
    } else {
      visit_ = std::move(visit);
    }
  }

  explicit operator bool() const noexcept { return static_cast<bool>(visit_); }
  bool operator()(const Solution& solution) const { return visit_(solution); }

 private:
  std::function<bool(const Solution&)> visit_;
};

/// Visits the solutions, and returns how many were visited.
NQUEENS_API std::uint64_t for_each_solution(int n, const Visitor& visit,
                                            const Options& options = {});
NQUEENS_API std::uint64_t for_each_solution(const Board& board, const Visitor& visit,
                                            const Options& options = {});

/// As for_each_solution, without the first `skip` solutions, which are counted and not listed.
NQUEENS_API std::uint64_t for_each_solution_from(const Board& board, Count skip,
                                                 const Visitor& visit, const Options& options = {});

/// As for_each_solution, but only the first solution of each class under rotation and reflection.
NQUEENS_API std::uint64_t for_each_class(int n, const Visitor& visit, const Options& options = {});

/// Every solution as rows of 'Q' and '.'. n = 0 gives one empty board.
///
/// The result takes 32 bytes a row, twice that from n = 16: 6 MB for n = 12, and 16 GB for n = 16.
/// Throws ResourceError at once if it cannot fit in the free memory.
[[nodiscard]] NQUEENS_API std::vector<std::vector<std::string>> solve_n_queens(int n);
[[nodiscard]] NQUEENS_API std::vector<std::vector<std::string>> solve_n_queens(
    int n, const Options& options);

// Listing in batches, for callers whose work on a solution costs as much as finding it.

/// Solutions that follow each other in the list.
struct Batch {
  std::size_t n = 0;
  std::size_t size = 0;
  std::vector<int> columns;  ///< The n columns of the first solution, then those of the next.

  std::span<const int> operator[](std::size_t i) const { return {columns.data() + i * n, n}; }
};

/// Which part of the list is wanted.
struct ListJob {
  bool unique = false;  ///< Only the first solution of each class. Needs a plain board.
  Count skip = 0;
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();

  /// A solution of the board, such as the last of an earlier listing. The list begins right after
  /// it, which takes no counting, and `skip` then counts from there.
  std::optional<Solution> after = {};
};

/// Turns a batch into bytes, such as its text. Unlike every other callback, it runs on many threads
/// at once and in any order, and may get batches that are never consumed.
using BatchEncoder = std::function<std::string(const Batch&)>;

/// Gets each batch, which is never empty, with its bytes, in order. False ends the listing.
using BatchConsumer = std::function<bool(const Batch&, const std::string&)>;

/// The listing that the functions above are built on. `encode` may be empty.
NQUEENS_API void for_each_batch(const Board& board, const ListJob& job, const BatchEncoder& encode,
                                const BatchConsumer& consume, const Options& options = {});

}  // namespace nqueens
