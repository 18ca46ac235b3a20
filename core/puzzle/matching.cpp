// A matching gives each row, or each column, a line of another family that crosses it on a free
// square. We call the former "guests" and the latter "seats".
//
// Dropping squares is what lets one matching help another. Block the top left quarter of a board,
// and each matching can still be made. But the top rows need all the right columns, so the bottom
// right quarter is of no use, and the two quarters that are left lie on only n - 1 diagonals.
// Finding such squares by strong components is Régin's method for "all different" constraints.
#include "core/puzzle/matching.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>

#include "core/stop.hpp"

namespace nqueens {
namespace {

// The guests and the seats of the five matchings.
constexpr std::pair<Family, Family> matchings[] = {{Family::row, Family::column},
                                                   {Family::row, Family::rising},
                                                   {Family::row, Family::falling},
                                                   {Family::column, Family::rising},
                                                   {Family::column, Family::falling}};

// A set of line numbers that only shrinks, and finds its next member in nearly constant time.
class LinesLeft {
 public:
  // The lines from 0 to count - 1 for which `holds` is true.
  template <class Holds>
  LinesLeft(int count, const Holds& holds) : next_(count + 1, count) {
    for (int line = count - 1; line >= 0; --line) {
      next_[line] = holds(line) ? line : next_[line + 1];
    }
  }

  // The first member that is at least `line`, or `count`.
  int first_from(int line) {
    while (next_[line] != line) line = next_[line] = next_[next_[line]];
    return line;
  }

  // Removes the line, and says whether it was a member.
  bool take(int line) {
    if (next_[line] != line) return false;
    next_[line] = line + 1;
    return true;
  }

 private:
  std::vector<int> next_;  // itself for a member, and otherwise some later line
};

// A search's way along one line.
struct Scan {
  int line;
  int crossing = -1;  // the line that it found last
  int passed = 0;     // how many of the line's listed squares it has looked at
};

// The algorithm. It learns about the puzzle only through take_next, so that the free squares need
// not be listed.
class Matching {
 public:
  virtual ~Matching() = default;

  // Looks for augmenting paths. Those of one round avoid each other, so that a round looks at each
  // square about once. Returns false if some guest is left without a seat.
  bool seat_everyone(const std::stop_token& stop) {
    looks_left_ = most_looks_;
    LinesLeft empty(line_count_, [&](int line) { return is_open(line); });
    for (std::vector<int> standing = lines_of(guests_); !standing.empty();) {
      throw_if_stopped(stop);
      LinesLeft taken(line_count_, [&](int line) { return partner_[line] != nobody; });
      looks_left_ -= line_count_ / 6;  // building `taken` costs a look for every six lines
      const auto finds_seat = [&](int guest) { return seat(guest, empty, taken); };
      if (std::erase_if(standing, finds_seat) == 0) return false;
    }
    return true;
  }

  // For after everyone is seated. Returns a group for each line, such that a square is part of some
  // matching exactly if its guest and its seat are in the same group.
  //
  // A guest can take another's seat if that starts a chain of moves which ends at an empty seat, or
  // at the seat that the first one left. Chains of the first kind make up group 0. Those of the
  // second are cycles, so the other groups are strong components, which Kosaraju's method finds.
  std::vector<int> groups() {
    looks_left_ = most_looks_;
    LinesLeft unvisited(line_count_, [&](int line) { return partner_[line] != nobody; });
    std::vector<int> finished;
    for (const int guest : lines_of(guests_)) {
      if (!unvisited.take(partner_[guest])) continue;
      explore(guest, seats_, unvisited, [&](int last) { finished.push_back(partner_[last]); });
    }
    for (const int seat : lines_of(seats_)) {
      if (partner_[seat] == nobody) explore(seat, guests_, unvisited, [](int /*last*/) {});
    }
    std::vector<int> group(line_count_);
    std::ranges::reverse(finished);
    for (const int seat : finished) {
      if (!unvisited.take(partner_[seat])) continue;
      explore(seat, guests_, unvisited,
              [&](int last) { group[last] = group[partner_[last]] = seat + 1; });
    }
    return group;
  }

  // False if the last call gave up, so that its result means nothing.
  [[nodiscard]] bool has_looks_left() const { return looks_left_ > 0; }

 protected:
  Matching(int line_count, Family guests, Family seats,
           std::int64_t most_looks = std::numeric_limits<std::int64_t>::max())
      : line_count_(line_count),
        guests_(guests),
        seats_(seats),
        most_looks_(most_looks),
        partner_(line_count, nobody) {}

  bool may_look() { return --looks_left_ > 0; }

  // Whether the line still needs a queen, or could take one.
  [[nodiscard]] virtual bool is_open(int line) const = 0;
  [[nodiscard]] virtual std::vector<int> lines_of(Family family) const = 0;

  // Moves the scan on to the next line of this family that is in `left` and crosses the scan's line
  // on a free square, and takes it out of `left`. If there is none, it leaves the scan as it was.
  virtual bool take_next(Scan& scan, Family family, LinesLeft& left) = 0;

 private:
  static constexpr int nobody = -1;

  // A depth-first search for a chain of guests who each take the seat of the next, and of whom the
  // last takes an empty one. The chain stands in for recursion, to spare the caller's stack.
  bool seat(int guest, LinesLeft& empty, LinesLeft& taken) {
    for (chain_.assign(1, {guest}); !take_next(chain_.back(), seats_, empty);) {
      while (!chain_.empty() && !take_next(chain_.back(), seats_, taken)) chain_.pop_back();
      if (chain_.empty()) return false;
      chain_.push_back({partner_[chain_.back().crossing]});
    }
    for (const Scan& scan : chain_) {
      partner_[scan.crossing] = scan.line;
      partner_[scan.line] = scan.crossing;
    }
    return true;
  }

  // A depth-first search from a line to the unvisited lines that cross it, and on from their
  // partners. It calls `finish` for each line from which nothing new can be reached.
  template <class Finish>
  void explore(int line, Family crossing, LinesLeft& unvisited, const Finish& finish) {
    for (chain_.assign(1, {line}); !chain_.empty();) {
      if (take_next(chain_.back(), crossing, unvisited)) {
        chain_.push_back({partner_[chain_.back().crossing]});
      } else {
        finish(chain_.back().line);
        chain_.pop_back();
      }
    }
  }

  int line_count_;
  Family guests_;
  Family seats_;
  std::int64_t most_looks_;  // for each call
  std::int64_t looks_left_ = 0;
  std::vector<int> partner_;  // by line: a guest's seat, or a seat's guest
  std::vector<Scan> chain_;
};

// For listed squares. The lines are numbered as in FreeSquares.
class ListedMatching final : public Matching {
 public:
  ListedMatching(const FreeSquares& free, Family guests, Family seats)
      : Matching(free.lines, guests, seats),
        free_(free),
        by_line_(free, std::array{guests, seats}) {}

 private:
  [[nodiscard]] bool is_open(int /*line*/) const override { return true; }

  // Diagonals of the wrong slope do no harm, since by_line_ has no squares on them.
  [[nodiscard]] std::vector<int> lines_of(Family family) const override {
    const bool is_diagonal = family > Family::column;
    std::vector<int> lines(is_diagonal ? free_.lines - 2 * free_.size : free_.size);
    std::iota(lines.begin(), lines.end(),
              (is_diagonal ? 2 : static_cast<int>(family)) * free_.size);
    return lines;
  }

  bool take_next(Scan& scan, Family family, LinesLeft& left) override {
    const std::span<const int> squares = by_line_[scan.line];
    for (int at = scan.passed; at < std::ssize(squares); ++at) {
      const int crossing = free_.squares[squares[at]][static_cast<int>(family)];
      if (!left.take(crossing)) continue;
      scan = {scan.line, crossing, at + 1};
      return true;
    }
    return false;
  }

  const FreeSquares& free_;
  SquaresByLine by_line_;
};

// For a puzzle that may have 10^12 free squares. The lines are numbered as in lines.hpp.
//
// A scan skips the lines that the search has reached already. So each look either reaches a new
// line or meets a square that is not free, and the work grows only with n and with the squares that
// are in the way. A limit on the looks covers the puzzles that have too many of those.
class UnlistedMatching final : public Matching {
 public:
  // `groups` is empty, or else a free square must have its row and its column in one of them.
  UnlistedMatching(const Remainder& remainder, const std::vector<int>& groups, Family guests,
                   Family seats, const std::stop_token& stop)
      : Matching(line_count(remainder.board().size()), guests, seats, looks_in_a_second),
        remainder_(remainder),
        n_(remainder.board().size()),
        groups_(groups),
        stop_(stop) {}

 private:
  static constexpr std::int64_t looks_in_a_second = 1 << 27;

  [[nodiscard]] bool is_open(int line) const override { return remainder_.is_open(line); }

  // Only for rows and columns, since groups() is not called where the seats are diagonals.
  [[nodiscard]] std::vector<int> lines_of(Family family) const override {
    std::vector<int> lines = family == Family::row ? remainder_.rows() : remainder_.columns();
    for (int& line : lines) line = line_through({line, line}, family, n_);
    return lines;
  }

  [[nodiscard]] bool is_usable(Square square) const {
    const int column = n_ + square.column;
    return remainder_.is_open(square.row) && remainder_.is_open(column) &&
           (groups_.empty() || groups_[square.row] == groups_[column]) &&
           remainder_.is_free(square);
  }

  bool take_next(Scan& scan, Family family, LinesLeft& left) override {
    throw_if_stopped(stop_);
    const auto square_at = [&](int place) {
      return scan.line < n_ ? Square{scan.line, place} : Square{place, scan.line - n_};
    };
    const int start = line_through(square_at(0), family, n_);
    const int end = line_through(square_at(n_ - 1), family, n_);
    for (int line = left.first_from(std::max(scan.crossing + 1, std::min(start, end)));
         line <= std::max(start, end) && may_look(); line = left.first_from(line + 1)) {
      if (!is_usable(square_at(std::abs(line - start)))) continue;
      scan.crossing = line;
      return left.take(line);
    }
    return false;
  }

  const Remainder& remainder_;
  int n_;
  const std::vector<int>& groups_;
  const std::stop_token& stop_;
};

// Returns false if this matching cannot be made. Otherwise drops the squares that it cannot use.
bool narrow_by(Family guests, Family seats, FreeSquares& free, const std::stop_token& stop) {
  ListedMatching matching(free, guests, seats);
  if (!matching.seat_everyone(stop)) return false;
  const std::vector<int> group = matching.groups();
  std::erase_if(free.squares, [&](const FreeSquares::Lines& square) {
    return group[square[static_cast<int>(guests)]] != group[square[static_cast<int>(seats)]];
  });
  return true;
}

}  // namespace

bool narrow_by_matching(FreeSquares& free, const std::stop_token& stop) {
  // A long chain of forced queens could take a pass each. The search follows those far faster.
  constexpr std::size_t most_squares_to_revisit = std::size_t{1} << 23;
  for (std::size_t revisited = 0; revisited < most_squares_to_revisit;) {
    const std::size_t before = free.squares.size();
    for (const auto& [guests, seats] : matchings) {
      if (!narrow_by(guests, seats, free, stop)) return false;
    }
    if (free.squares.size() == before) break;
    revisited += free.squares.size();
  }
  return true;
}

Grid narrowed_by_matching(Grid grid, const std::stop_token& stop) {
  FreeSquares free(grid);
  std::ranges::fill(grid.allowed, 0);
  if (!narrow_by_matching(free, stop)) return grid;
  for (const FreeSquares::Lines& square : free.squares) {
    grid.allowed[square[0]] |= std::uint64_t{1} << (square[1] - free.size);
  }
  return grid;
}

bool is_refuted_by_matching(const Remainder& remainder, const std::stop_token& stop) {
  std::vector<int> groups;  // of the matching of rows to columns, which alone drops squares here
  for (const auto& [guests, seats] : matchings) {
    UnlistedMatching matching(remainder, groups, guests, seats, stop);
    const bool is_made = matching.seat_everyone(stop);
    if (!is_made && matching.has_looks_left()) return true;
    if (!is_made || seats != Family::column) continue;
    std::vector<int> found = matching.groups();
    if (matching.has_looks_left()) groups = std::move(found);
  }
  return false;
}

}  // namespace nqueens
