#include "nqueens/board.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ostream>
#include <stdexcept>
#include <string>

#include "core/bits.hpp"
#include "core/lines.hpp"

namespace nqueens {
namespace {

// A Board::SquareSet cuts each row into runs of 64 squares, and maps a run's key to its bit mask.
constexpr std::uint64_t runs_per_row = max_board_size / 64 + 1;
std::uint64_t run_key(Square square) { return square.row * runs_per_row + square.column / 64; }
std::uint64_t run_bit(Square square) { return std::uint64_t{1} << square.column % 64; }

std::uint64_t run_holding(const auto& squares, Square square) {
  if (squares.empty()) return 0;
  const auto run = squares.find(run_key(square));
  return run == squares.end() ? 0 : run->second;
}

void require_on_board(Square square, int n) {
  if (square.row >= 0 && square.row < n && square.column >= 0 && square.column < n) return;
  throw std::invalid_argument("row " + std::to_string(square.row) + ", column " +
                              std::to_string(square.column) + " is off a board of size " +
                              std::to_string(n) + " (rows and columns count from 0)");
}

// Numbers the diagonals of one slope from 1 - n to n - 1, so that the longest is 0.
int diagonal_number(Square square, Slope slope, int n) {
  return slope == Slope::rising ? square.row + square.column - (n - 1) : square.row - square.column;
}

// Whether `board` blocks every square of those `diagonals` that have this slope.
//
// Looking at each square could take n² steps. So we skip the diagonals that `board` blocks too, and
// on the others look only where an unblocked diagonal crosses. Each such square must have been
// blocked alone, so there are no more steps than marks.
bool blocks_diagonals(const Board& board, const std::vector<std::pair<Square, Slope>>& diagonals,
                      Slope slope) {
  const int n = board.size();
  std::vector<bool> is_along(2 * n);   // by number + n - 1, for the diagonals of this slope
  std::vector<bool> is_across(2 * n);  // and for those of the other
  for (const auto& [top, its_slope] : board.blocked_diagonals()) {
    (its_slope == slope ? is_along : is_across)[diagonal_number(top, its_slope, n) + n - 1] = true;
  }
  // Diagonals a and b cross on a square if |a| + |b| < n and a + b + n - 1 is even.
  std::array<std::vector<int>, 2> open_by_parity;
  for (int b = 1 - n; b < n; ++b) {
    if (!is_across[b + n - 1]) open_by_parity[(b + n - 1) % 2].push_back(b);
  }
  for (const auto& [top, its_slope] : diagonals) {
    const int a = diagonal_number(top, its_slope, n);
    if (its_slope != slope || is_along[a + n - 1]) continue;
    const std::vector<int>& open = open_by_parity[std::abs(a) % 2];
    const int reach = n - 1 - std::abs(a);
    for (auto b = std::ranges::lower_bound(open, -reach); b != open.end() && *b <= reach; ++b) {
      const int row = (a + *b + n - 1) / 2;
      if (!board.is_blocked({row, row - (slope == Slope::rising ? *b : a)})) return false;
    }
  }
  return true;
}

// Whether `board` blocks every square that `other`, of the same size, blocks.
bool blocks_all_of(const Board& board, const Board& other) {
  for (const Square square : other.blocked_squares()) {
    if (!board.is_blocked(square)) return false;
  }
  const auto diagonals = other.blocked_diagonals();
  return blocks_diagonals(board, diagonals, Slope::rising) &&
         blocks_diagonals(board, diagonals, Slope::falling);
}

}  // namespace

Board::Board(int n) : size_(n) {
  if (n < 0 || n > max_board_size) {
    throw std::invalid_argument("a board's size must be from 0 to " +
                                std::to_string(max_board_size) + ", not " + std::to_string(n));
  }
}

Board& Board::block(Square square) {
  require_on_board(square, size_);
  blocked_[run_key(square)] |= run_bit(square);
  return *this;
}

Board& Board::block_diagonal(Square through, Slope slope) {
  require_on_board(through, size_);
  blocked_lines_.resize(line_count(size_));
  blocked_lines_[line_through(through, family_of(slope), size_)] = true;
  return *this;
}

Board& Board::place(Square square) {
  require_on_board(square, size_);
  if ((run_holding(queen_squares_, square) & run_bit(square)) != 0) return *this;
  queens_.push_back(square);
  queen_squares_[run_key(square)] |= run_bit(square);
  return *this;
}

Board& Board::remove(Square square) {
  require_on_board(square, size_);
  const auto run = queen_squares_.find(run_key(square));
  if (run == queen_squares_.end() || (run->second & run_bit(square)) == 0) return *this;
  run->second &= ~run_bit(square);
  if (run->second == 0) queen_squares_.erase(run);
  // A backtracking caller removes the newest queen, so look from the end.
  queens_.erase(std::find(queens_.rbegin(), queens_.rend(), square).base() - 1);
  return *this;
}

bool Board::is_blocked(Square square) const {
  require_on_board(square, size_);
  const auto is_along = [&](Family family) {
    return blocked_lines_[line_through(square, family, size_)];
  };
  return (!blocked_lines_.empty() && (is_along(Family::rising) || is_along(Family::falling))) ||
         (run_holding(blocked_, square) & run_bit(square)) != 0;
}

std::vector<Square> Board::blocked_squares() const {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> runs(blocked_.begin(), blocked_.end());
  std::ranges::sort(runs);
  std::vector<Square> squares;
  for (const auto& [key, run] : runs) {
    const auto row = static_cast<int>(key / runs_per_row);
    const auto first_column = static_cast<int>(key % runs_per_row * 64);
    for (const int offset : bits_of(run)) squares.push_back({row, first_column + offset});
  }
  return squares;
}

std::vector<std::pair<Square, Slope>> Board::blocked_diagonals() const {
  std::vector<std::pair<Square, Slope>> diagonals;
  if (blocked_lines_.empty()) return diagonals;
  const int n = size_;
  for (const Slope slope : {Slope::rising, Slope::falling}) {
    // Along the top edge, and then down the side from which this slope descends.
    for (int step = 0; step < 2 * n - 1; ++step) {
      const int side = slope == Slope::rising ? n - 1 : 0;
      const Square top = step < n ? Square{0, step} : Square{step - n + 1, side};
      if (blocked_lines_[line_through(top, family_of(slope), n)]) {
        diagonals.emplace_back(top, slope);
      }
    }
  }
  return diagonals;
}

std::uint64_t Board::allowed(int row) const {
  require_on_board({row, 0}, size_);
  if (size_ > max_size) {
    throw std::invalid_argument("a row of " + std::to_string(size_) +
                                " squares does not fit a 64-bit mask: use is_blocked and queens");
  }
  std::uint64_t columns = low_bits<std::uint64_t>(size_) & ~run_holding(blocked_, {row, 0});
  for (const Square queen : queens_) columns &= ~ruled_out(queen, row);
  if (blocked_lines_.empty()) return columns;
  for (const int column : bits_of(columns)) {
    if (is_blocked({row, column})) columns &= ~(std::uint64_t{1} << column);
  }
  return columns;
}

std::optional<std::pair<Square, Square>> Board::attacking_pair() const {
  std::vector<bool> taken(line_count(size()));
  for (const Square second : queens_) {
    for (const int line : lines_through(second, size())) {
      if (taken[line]) {
        const auto attacks_it = [&](Square first) { return share_a_line(first, second); };
        return {{*std::ranges::find_if(queens_, attacks_it), second}};
      }
      taken[line] = true;
    }
  }
  return std::nullopt;
}

bool Board::operator==(const Board& other) const {
  if (size_ != other.size_ || queen_squares_ != other.queen_squares_) return false;
  if (blocked_lines_.empty() && other.blocked_lines_.empty()) return blocked_ == other.blocked_;
  return blocks_all_of(*this, other) && blocks_all_of(other, *this);
}

std::ostream& operator<<(std::ostream& out, const Board& board) {
  const int n = board.size();
  std::vector<Square> queens = board.queens();
  std::ranges::sort(queens, {}, &Square::row);
  auto queen = queens.begin();
  std::string line(n + 1, '\n');
  for (int row = 0; row < n && out; ++row) {
    for (int column = 0; column < n; ++column) {
      line[column] = board.is_blocked({row, column}) ? 'X' : '.';
    }
    for (; queen != queens.end() && queen->row == row; ++queen) line[queen->column] = 'Q';
    out.write(line.data(), n + 1);
  }
  return out;
}

}  // namespace nqueens
