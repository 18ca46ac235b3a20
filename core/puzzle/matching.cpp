// Dropping squares is what lets one matching help another. Block the top left quarter of a board,
// and each matching can still be made. But the top rows need all the right columns, so the bottom
// right quarter is of no use, and the two quarters that are left lie on only n - 1 diagonals.
// Finding such squares by strong components is Régin's method for "all different" constraints.
#include "core/puzzle/matching.hpp"

#include <algorithm>
#include <utility>

#include "core/stop.hpp"

namespace nqueens {
namespace {

// Gives each row, or each column, a line of another family. The former are "guests", numbered from
// 0, and the latter "seats".
class Matching {
 public:
  Matching(const FreeSquares& free, Family guests, Family seats)
      : free_(free),
        by_line_(free, {&guests, 1}),
        guests_(static_cast<int>(guests)),
        seats_(static_cast<int>(seats)),
        first_line_(guests == Family::row ? 0 : free.size),
        nobody_(free.size),
        sitter_(free.lines, nobody_) {}

  // Augmenting paths. Those of one round avoid each other, so a round looks at each square once.
  bool seat_everyone(const std::stop_token& stop) {
    std::vector<int> standing(free_.size);
    for (int guest = 0; guest < free_.size; ++guest) standing[guest] = guest;
    while (!standing.empty()) {
      throw_if_stopped(stop);
      asked_.assign(free_.size, false);
      if (std::erase_if(standing, [&](int guest) { return seat(guest); }) == 0) return false;
    }
    return true;
  }

  // A guest can take another's seat if that starts a chain of moves which comes back to the seat
  // that the first one left, or ends at an empty seat. Let each guest point to the sitters of the
  // seats that it could take, and "nobody" to every guest: both kinds of chain are then cycles.
  std::vector<bool> usable_squares() {
    find_components();
    std::vector<bool> usable;
    usable.reserve(free_.squares.size());
    for (const FreeSquares::Lines& square : free_.squares) {
      usable.push_back(component_[square[guests_] - first_line_] ==
                       component_[sitter_[square[seats_]]]);
    }
    return usable;
  }

 private:
  [[nodiscard]] std::span<const int> squares_of(int guest) const {
    return by_line_[first_line_ + guest];
  }

  int& sitter_at(int square) { return sitter_[free_.squares[square][seats_]]; }

  // A depth-first search for a chain of guests who each take the seat of the next, and of whom the
  // last takes an empty one. Each guest looks for an empty seat before it asks anyone to move.
  bool seat(int first) {
    chain_.clear();
    for (int guest = first; guest != nobody_; guest = next_to_ask()) {
      asked_[guest] = true;
      const std::span<const int> squares = squares_of(guest);
      const auto is_empty = [&](int square) { return sitter_at(square) == nobody_; };
      if (const auto empty = std::ranges::find_if(squares, is_empty); empty != squares.end()) {
        sitter_at(*empty) = guest;
        for (const Step& step : chain_)
          sitter_at(squares_of(step.guest)[step.tried - 1]) = step.guest;
        return true;
      }
      chain_.push_back({guest});
    }
    return false;
  }

  // Shortens the chain until its last guest wants the seat of one who has not been asked yet.
  int next_to_ask() {
    for (; !chain_.empty(); chain_.pop_back()) {
      Step& last = chain_.back();
      for (const int square : squares_of(last.guest).subspan(last.tried)) {
        ++last.tried;
        if (!asked_[sitter_at(square)]) return sitter_at(square);
      }
    }
    return nobody_;
  }

  // Tarjan's strong components, with the chain in place of recursion to spare the caller's stack.
  void find_components() {
    std::vector<int> order(free_.size + 1);  // of each guest's visit, from 1
    std::vector<int> unfinished;
    int visited = 0;
    const auto visit = [&](int guest) {
      order[guest] = ++visited;
      unfinished.push_back(guest);
      chain_.push_back({.guest = guest, .earliest = visited});
    };
    component_.assign(free_.size + 1, 0);
    chain_.clear();
    for (visit(nobody_); !chain_.empty();) {
      Step& last = chain_.back();
      const bool is_nobody = last.guest == nobody_;
      if (last.tried < (is_nobody ? free_.size : std::ssize(squares_of(last.guest)))) {
        const int next = is_nobody ? last.tried : sitter_at(squares_of(last.guest)[last.tried]);
        ++last.tried;
        if (order[next] == 0) {
          visit(next);
        } else if (component_[next] == 0) {
          last.earliest = std::min(last.earliest, order[next]);
        }
        continue;
      }
      const Step done = last;
      chain_.pop_back();
      while (done.earliest == order[done.guest] && component_[done.guest] == 0) {
        component_[unfinished.back()] = done.earliest;
        unfinished.pop_back();
      }
      if (!chain_.empty()) chain_.back().earliest = std::min(chain_.back().earliest, done.earliest);
    }
  }

  struct Step {
    int guest;
    int tried = 0;     // how many of the guest's squares
    int earliest = 0;  // the first visit to an unfinished guest that this one leads to
  };

  const FreeSquares& free_;
  SquaresByLine by_line_;
  int guests_;
  int seats_;
  int first_line_;
  int nobody_;
  std::vector<int> sitter_;  // by line
  std::vector<bool> asked_;
  std::vector<Step> chain_;
  std::vector<int> component_;  // 0 until it is known
};

bool narrow_by(Family guests, Family seats, FreeSquares& free, const std::stop_token& stop) {
  Matching matching(free, guests, seats);
  if (!matching.seat_everyone(stop)) return false;
  const std::vector<bool> usable = matching.usable_squares();
  std::size_t kept = 0;
  for (std::size_t at = 0; at < usable.size(); ++at) {
    if (usable[at]) free.squares[kept++] = free.squares[at];
  }
  free.squares.resize(kept);
  return true;
}

}  // namespace

bool narrow_by_matching(FreeSquares& free, const std::stop_token& stop) {
  using enum Family;
  constexpr std::array<std::pair<Family, Family>, 5> pairs{
      {{row, column}, {row, rising}, {row, falling}, {column, rising}, {column, falling}}};
  // A long chain of forced queens could take a pass each. The search follows those far faster.
  constexpr std::size_t most_squares_to_revisit = std::size_t{1} << 23;
  for (std::size_t revisited = 0; revisited < most_squares_to_revisit;) {
    const std::size_t before = free.squares.size();
    for (const auto& [guests, seats] : pairs) {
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

}  // namespace nqueens
