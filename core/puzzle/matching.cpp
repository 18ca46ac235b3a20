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
    order_.assign(free_.size + 1, 0);
    component_.assign(free_.size + 1, 0);
    visit(nobody_);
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

  bool seat(int guest) {
    asked_[guest] = true;
    for (const bool may_move_another : {false, true}) {
      for (const int square : squares_of(guest)) {
        const int sitter = sitter_at(square);
        if (sitter != nobody_ && (!may_move_another || asked_[sitter] || !seat(sitter))) continue;
        sitter_at(square) = guest;
        return true;
      }
    }
    return false;
  }

  // Tarjan's strong components. Returns the earliest unfinished guest that this one leads to.
  int visit(int guest) {
    int earliest = order_[guest] = ++visited_;
    unfinished_.push_back(guest);
    const auto follow = [&](int next) {
      if (component_[next] != 0) return;
      earliest = std::min(earliest, order_[next] == 0 ? visit(next) : order_[next]);
    };
    if (guest == nobody_) {
      for (int next = 0; next < free_.size; ++next) follow(next);
    } else {
      for (const int square : squares_of(guest)) follow(sitter_at(square));
    }
    while (earliest == order_[guest] && component_[guest] == 0) {
      component_[unfinished_.back()] = earliest;
      unfinished_.pop_back();
    }
    return earliest;
  }

  const FreeSquares& free_;
  SquaresByLine by_line_;
  int guests_;
  int seats_;
  int first_line_;
  int nobody_;
  std::vector<int> sitter_;  // by line
  std::vector<bool> asked_;
  std::vector<int> order_;      // of each guest's visit, from 1
  std::vector<int> component_;  // 0 until it is known
  std::vector<int> unfinished_;
  int visited_ = 0;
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

}  // namespace nqueens
