// Searching the subtree below one node, with vectors or by plain recursion.
#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "core/dfs/tree.hpp"
#include "core/simd/target.hpp"
#include "nqueens/count.hpp"

namespace nqueens::dfs {

// The columns of a solution's last rows, five bits each with the last row lowest, so that
// numeric order is lexicographic order.
using Tail = std::uint64_t;
inline constexpr int tail_bits_per_row = 5;
inline constexpr int max_tail_rows = 12;

// Holds one thread's scratch memory. Both calls throw Cancelled soon after a stop request.
class Search {
 public:
  virtual ~Search() = default;

  virtual Count count(const Tree& tree, const Node& root, const std::stop_token& stop) = 0;

  // Appends the solutions in any order. At most max_tail_rows rows may be left below the root.
  virtual void list(const Tree& tree, const Node& root, const std::stop_token& stop,
                    std::vector<Tail>& tails) = 0;
};

// Throws VerificationError if the vector search fails its check against the plain one.
std::unique_ptr<Search> make_search(Simd simd);

// The same without that check, for a target that has vectors.
std::unique_ptr<Search> make_vector_search(Simd simd);

}  // namespace nqueens::dfs
