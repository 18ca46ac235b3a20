// The proofs of matching.cpp, for a puzzle that may have 10^12 free squares.
//
// Nothing is listed. A row or column (a "guest") looks along itself for a line of another family (a
// "seat") that the search has not reached yet, and skips those that it has. Each look then either
// reaches a new seat or meets a square that is not free. So the work grows with n and with the
// squares that are in the way, and a limit on the looks covers the puzzles that have too many.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/puzzle/matching.hpp"
#include "core/stop.hpp"

namespace nqueens {
namespace {

// A set of line numbers that only shrinks, and finds its next member in nearly constant time.
class LinesLeft {
 public:
  // The lines from 0 to count - 1 for which `holds` is true.
  template <class Holds>
  LinesLeft(int count, const Holds& holds) : next_(count + 1, count) {
    for (int line = count - 1; line >= 0; --line)
      next_[line] = holds(line) ? line : next_[line + 1];
  }

  // The first member that is at least `line`, or `count`.
  int first_from(int line) {
    while (next_[line] != line) line = next_[line] = next_[next_[line]];
    return line;
  }

  void remove(int line) { next_[line] = line + 1; }

 private:
  std::vector<int> next_;  // itself for a member, and otherwise some later line
};

// Guests and seats are all numbered as in lines.hpp.
class LargeMatching {
 public:
  LargeMatching(const Remainder& remainder, const std::stop_token& stop)
      : remainder_(remainder), n_(remainder.board().size()), stop_(stop) {}

  // True if it proves that the guests cannot each have a seat.
  bool refutes(Family guests, Family seats) {
    looks_left_ = looks_per_step;
    sitter_.assign(line_count(n_), nobody);
    LinesLeft empty(line_count(n_), [&](int line) { return remainder_.is_open(line); });
    std::vector<int> standing = lines_of(guests);
    while (!standing.empty() && looks_left_ > 0) {
      LinesLeft taken(line_count(n_), [&](int line) { return sitter_[line] != nobody; });
      looks_left_ -= n_;
      const auto finds_seat = [&](int guest) { return seat(guest, seats, empty, taken); };
      if (std::erase_if(standing, finds_seat) == 0) return looks_left_ > 0;
    }
    is_complete_ = standing.empty();
    return false;
  }

  // For after the rows have been matched to columns. Finds the groups of rows that need all of
  // their columns, so that squares from one group's row to another's column count as free no more.
  // The groups are strong components, found by Kosaraju's two searches.
  void drop_useless_squares() {
    if (!is_complete_) return;
    looks_left_ = looks_per_step;
    for (const int column : lines_of(Family::column)) sitter_[sitter_[column]] = column;
    LinesLeft unvisited(line_count(n_), [&](int line) { return sitter_[line] != nobody; });
    std::vector<int> finished;
    for (const int column : lines_of(Family::column)) {
      explore(column, Family::column, unvisited, [&](int row) { finished.push_back(row); });
    }
    std::vector<int> groups(2 * n_);
    std::ranges::reverse(finished);
    for (const int row : finished) {
      explore(row, Family::row, unvisited,
              [&](int column) { groups[column] = groups[sitter_[column]] = row; });
    }
    if (looks_left_ > 0) groups_ = std::move(groups);
  }

 private:
  static constexpr int nobody = -1;
  static constexpr std::int64_t looks_per_step = 1 << 27;  // about a second

  // A guest on its way along its line. `seat` is the last one that it found.
  struct Step {
    int guest;
    int seat = -1;
  };

  [[nodiscard]] std::vector<int> lines_of(Family family) const {
    std::vector<int> lines = family == Family::row ? remainder_.rows() : remainder_.columns();
    for (int& line : lines) line = line_through({line, line}, family, n_);
    return lines;
  }

  [[nodiscard]] Square square_on(int guest, int place) const {
    return guest < n_ ? Square{guest, place} : Square{place, guest - n_};
  }

  [[nodiscard]] bool is_usable(Square square) const {
    const int column = n_ + square.column;
    return remainder_.is_open(square.row) && remainder_.is_open(column) &&
           (groups_.empty() || groups_[square.row] == groups_[column]) &&
           remainder_.is_free(square);
  }

  // Moves the step to the next of `left` that crosses its guest on a usable square, and removes
  // that seat from `left`. Returns false if there is none, or if the looks have run out.
  bool take_next(Step& step, Family seats, LinesLeft& left) {
    throw_if_stopped(stop_);
    const int start = line_through(square_on(step.guest, 0), seats, n_);
    const int end = line_through(square_on(step.guest, n_ - 1), seats, n_);
    for (int seat = left.first_from(std::max(step.seat + 1, std::min(start, end)));
         seat <= std::max(start, end) && --looks_left_ > 0; seat = left.first_from(seat + 1)) {
      if (!is_usable(square_on(step.guest, std::abs(seat - start)))) continue;
      step.seat = seat;
      left.remove(seat);
      return true;
    }
    return false;
  }

  // A depth-first search for a chain of guests who each take the seat of the next, and of whom the
  // last takes an empty one.
  bool seat(int first, Family seats, LinesLeft& empty, LinesLeft& taken) {
    for (chain_.assign(1, {first}); !take_next(chain_.back(), seats, empty);) {
      while (!chain_.empty() && !take_next(chain_.back(), seats, taken)) chain_.pop_back();
      if (chain_.empty()) return false;
      chain_.push_back({sitter_[chain_.back().seat]});
    }
    for (const Step& step : chain_) sitter_[step.seat] = step.guest;
    return true;
  }

  // A depth-first search from an unvisited seat to its sitter, and on to the seats that the sitter
  // could take. `finish` hears of each sitter when nothing new can be reached from it.
  template <class Finish>
  void explore(int first, Family seats, LinesLeft& unvisited, const Finish& finish) {
    if (unvisited.first_from(first) != first) return;
    unvisited.remove(first);
    for (chain_.assign(1, {sitter_[first]}); !chain_.empty();) {
      if (take_next(chain_.back(), seats, unvisited)) {
        chain_.push_back({sitter_[chain_.back().seat]});
      } else {
        finish(chain_.back().guest);
        chain_.pop_back();
      }
    }
  }

  const Remainder& remainder_;
  int n_;
  const std::stop_token& stop_;
  std::int64_t looks_left_ = 0;
  bool is_complete_ = false;  // every guest of the latest matching has a seat
  std::vector<int> sitter_;   // by seat
  std::vector<int> groups_;   // by row and column; empty unless they are known
  std::vector<Step> chain_;
};

}  // namespace

bool is_refuted_by_matching(const Remainder& remainder, const std::stop_token& stop) {
  using enum Family;
  LargeMatching matching(remainder, stop);
  if (matching.refutes(row, column)) return true;
  matching.drop_useless_squares();
  return matching.refutes(row, rising) || matching.refutes(row, falling) ||
         matching.refutes(column, rising) || matching.refutes(column, falling);
}

}  // namespace nqueens
