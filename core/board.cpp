#include "nqueens/board.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <unordered_map>

#include "core/bits.hpp"
#include "core/lines.hpp"

namespace nqueens {
namespace {

// A hash table of runs of 64 squares, which suits both a few scattered squares and a full region.
class SquareSet {
 public:
  // False if it was there already.
  bool insert(Square square) {
    std::uint64_t& run = runs_[key(square)];
    const bool is_new = !has_bit(run, square.column % 64);
    run |= std::uint64_t{1} << square.column % 64;
    return is_new;
  }

  [[nodiscard]] bool contains(Square square) const {
    if (runs_.empty()) return false;
    const auto run = runs_.find(key(square));
    return run != runs_.end() && has_bit(run->second, square.column % 64);
  }

  [[nodiscard]] std::vector<Square> in_reading_order() const {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> runs(runs_.begin(), runs_.end());
    std::ranges::sort(runs);
    std::vector<Square> squares;
    for (const auto& [place, run] : runs) {
      const auto row = static_cast<int>(place / runs_per_row);
      const auto first_column = static_cast<int>(place % runs_per_row * 64);
      for (const int offset : bits_of(run)) squares.push_back({row, first_column + offset});
    }
    return squares;
  }

 private:
  static constexpr std::uint64_t runs_per_row = max_board_size / 64 + 1;

  static std::uint64_t key(Square square) { return square.row * runs_per_row + square.column / 64; }

  std::unordered_map<std::uint64_t, std::uint64_t> runs_;
};

void require_on_board(Square square, int n) {
  if (square.row >= 0 && square.row < n && square.column >= 0 && square.column < n) return;
  throw std::invalid_argument("row " + std::to_string(square.row) + ", column " +
                              std::to_string(square.column) + " is off a board of size " +
                              std::to_string(n) + " (rows and columns count from 0)");
}

// The columns of `row` that a fixed queen rules out. In its own row, that is all but its own.
std::uint64_t ruled_out(Square queen, int row) {
  const std::uint64_t column = std::uint64_t{1} << queen.column;
  const int distance = std::abs(queen.row - row);
  return distance == 0 ? ~column : column | column << distance | column >> distance;
}

}  // namespace

struct Board::Sparse {
  SquareSet queens;
  SquareSet blocked;
  std::vector<bool> blocked_lines;  // by line_through; empty until a diagonal is blocked
  bool has_blocks = false;
};

Board::Marks::Marks(int n) : size(n), held{} {
  if (size > max_size) held.sparse = nullptr;
}

Board::Marks::Marks(const Marks& other) : size(other.size), held(other.held) {
  if (size > max_size && held.sparse != nullptr) held.sparse = new Sparse(*held.sparse);
}

Board::Marks::Marks(Marks&& other) noexcept : size(other.size), held(other.held) {
  if (size > max_size) other.held.sparse = nullptr;
}

Board::Marks& Board::Marks::operator=(Marks other) noexcept {
  std::swap(size, other.size);
  std::swap(held, other.held);
  return *this;
}

Board::Marks::~Marks() {
  if (size > max_size) delete held.sparse;
}

Board::Board(int n, AnySize /*unused*/) : marks_(n) {
  if (n < 0 || n > max_board_size) {
    throw std::invalid_argument("a board's size must be from 0 to " +
                                std::to_string(max_board_size) + ", not " + std::to_string(n));
  }
}

Board::Sparse& Board::sparse() {
  if (marks_.held.sparse == nullptr) marks_.held.sparse = new Sparse;
  return *marks_.held.sparse;
}

Board& Board::block(Square square) {
  require_on_board(square, size());
  if (is_large()) {
    sparse().blocked.insert(square);
    sparse().has_blocks = true;
  } else {
    marks_.held.blocked[square.row] |= std::uint64_t{1} << square.column;
  }
  return *this;
}

Board& Board::block_diagonal(Square through, Slope slope) {
  const int n = size();
  require_on_board(through, n);
  if (is_large()) {
    sparse().blocked_lines.resize(line_count(n));
    sparse().blocked_lines[line_through(through, family_of(slope), n)] = true;
    sparse().has_blocks = true;
    return *this;
  }
  for (int row = 0; row < n; ++row) {
    const int down = row - through.row;
    const int column = through.column + (slope == Slope::rising ? -down : down);
    if (column >= 0 && column < n) block({row, column});
  }
  return *this;
}

Board& Board::place(Square square) {
  require_on_board(square, size());
  const bool is_new = is_large() ? !sparse().queens.contains(square)
                                 : std::ranges::find(queens_, square) == queens_.end();
  if (is_new) queens_.push_back(square);
  if (is_large()) sparse().queens.insert(square);
  return *this;
}

bool Board::is_blocked(Square square) const {
  require_on_board(square, size());
  if (!is_large()) return has_bit(marks_.held.blocked[square.row], square.column);
  const Sparse* const marks = marks_.held.sparse;
  if (marks == nullptr) return false;
  const auto is_along = [&](Family family) {
    return marks->blocked_lines[line_through(square, family, size())];
  };
  return (!marks->blocked_lines.empty() &&
          (is_along(Family::rising) || is_along(Family::falling))) ||
         marks->blocked.contains(square);
}

std::vector<Square> Board::blocked_squares() const {
  std::vector<Square> squares;
  if (is_large()) {
    return marks_.held.sparse == nullptr ? squares : marks_.held.sparse->blocked.in_reading_order();
  }
  for (int row = 0; row < size(); ++row) {
    for (const int column : bits_of(marks_.held.blocked[row])) squares.push_back({row, column});
  }
  return squares;
}

std::vector<std::pair<Square, Slope>> Board::blocked_diagonals() const {
  std::vector<std::pair<Square, Slope>> diagonals;
  const Sparse* const marks = is_large() ? marks_.held.sparse : nullptr;
  if (marks == nullptr || marks->blocked_lines.empty()) return diagonals;
  const int n = size();
  for (const Slope slope : {Slope::rising, Slope::falling}) {
    // Along the top edge, and then down the side from which this slope descends.
    for (int step = 0; step < 2 * n - 1; ++step) {
      const int side = slope == Slope::rising ? n - 1 : 0;
      const Square top = step < n ? Square{0, step} : Square{step - n + 1, side};
      if (marks->blocked_lines[line_through(top, family_of(slope), n)]) {
        diagonals.emplace_back(top, slope);
      }
    }
  }
  return diagonals;
}

bool Board::is_plain() const noexcept {
  if (!queens_.empty()) return false;
  if (is_large()) return marks_.held.sparse == nullptr || !marks_.held.sparse->has_blocks;
  return marks_.held.blocked == decltype(marks_.held.blocked){};
}

std::uint64_t Board::allowed(int row) const {
  require_on_board({row, 0}, size());
  if (is_large()) {
    throw std::invalid_argument("a row of " + std::to_string(size()) +
                                " squares does not fit a 64-bit mask: use is_blocked and queens");
  }
  std::uint64_t columns = low_bits<std::uint64_t>(size()) & ~marks_.held.blocked[row];
  for (const Square queen : queens_) columns &= ~ruled_out(queen, row);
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

}  // namespace nqueens
