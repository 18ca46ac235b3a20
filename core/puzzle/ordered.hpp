// A problem's solutions in lexicographic order, by whichever search suits it.
//
// A head is a placement of the first rows. Heads come in order, and each can be searched on its own
// for a batch of solutions. The vector search of dfs/ordered.hpp does that where the top of the
// board is a good place to start. Elsewhere the walk fills the tightest lines first, and the batch
// is sorted afterwards.
#pragma once

#include <optional>
#include <stop_token>
#include <variant>
#include <vector>

#include "core/dfs/ordered.hpp"
#include "core/puzzle/walk.hpp"

namespace nqueens {

// For the walk, a head is the problem's grid with the first queens placed.
using Head = std::variant<dfs::Head, Grid>;

class Heads {
 public:
  // Throws Cancelled.
  Heads(const Problem& problem, const std::stop_token& stop);
  Heads(const Heads&) = delete;

  // Throws Cancelled: on a puzzle, the next head may be far away.
  std::optional<Head> next(const std::stop_token& stop);

  // Makes the parts of a head that had too many solutions the next heads.
  void split(const Grid& head);

 private:
  friend class HeadSearch;

  struct Part {
    Grid grid;
    WalkSize size;
  };

  [[nodiscard]] std::vector<Part> parts_of(const Grid& grid) const;

  // Either these two are in use, for the vector search,
  std::optional<dfs::Tree> vector_tree_;
  std::optional<dfs::HeadSequence> vector_heads_;
  // or these two, for the walk.
  std::optional<GridTree> walk_tree_;
  std::vector<Part> waiting_;  // in reverse order, so the next head is at the back
};

// One thread's scratch memory for searching heads. The heads must outlive it.
class HeadSearch {
 public:
  HeadSearch(const Heads& heads, Simd simd);

  // The head's solutions in order, as the grid's column for each of its rows. With `unique`, only
  // the first of each class. Nothing if the head is a Grid with too many for one batch, which is
  // rare. Throws Cancelled.
  std::optional<Batch> solutions(const Head& head, bool unique, const std::stop_token& stop);

 private:
  const Heads& heads_;
  std::optional<dfs::BatchSearch> vector_search_;
};

// Makes the heads and searches them, all on one thread.
class OrderedBatches {
 public:
  OrderedBatches(const Problem& problem, Simd simd, const std::stop_token& stop)
      : heads_(problem, stop), search_(heads_, simd) {}

  // The next batch that is not empty, or nothing at the end. Throws Cancelled.
  std::optional<Batch> next(bool unique, const std::stop_token& stop);

 private:
  Heads heads_;
  HeadSearch search_;
};

}  // namespace nqueens
