#include "core/solve/matching.hpp"

#include "core/bits.hpp"

namespace nqueens {
namespace {

// Bipartite matching by augmenting paths.
class Matching {
 public:
  explicit Matching(const Board& board) {
    for (int row = 0; row < board.size(); ++row) allowed_[row] = board.allowed(row);
  }

  bool add(int row) {
    visited_ = 0;
    return seat(row);
  }

 private:
  // Gives the row a column, moving that column's owner elsewhere if need be.
  bool seat(int row) {
    for (const int column : bits_of(allowed_[row])) {
      if (has_bit(visited_, column)) continue;
      visited_ |= std::uint64_t{1} << column;
      if (owner_[column] && !seat(*owner_[column])) continue;
      owner_[column] = row;
      return true;
    }
    return false;
  }

  std::array<std::uint64_t, Board::max_size> allowed_{};
  std::array<std::optional<int>, Board::max_size> owner_{};
  std::uint64_t visited_ = 0;
};

}  // namespace

bool has_column_for_each_row(const Board& board) {
  Matching matching(board);
  for (int row = 0; row < board.size(); ++row) {
    if (!matching.add(row)) return false;
  }
  return true;
}

}  // namespace nqueens
