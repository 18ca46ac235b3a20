// A complete search for more empty rows than fit a Grid. Like LearningRule in rules.hpp, it fills
// the most constrained row or column first, and prefers those that have often led to dead ends.
#include <optional>

#include "core/puzzle/attempt.hpp"

namespace nqueens {
namespace {

class Backtracking {
 public:
  Backtracking(const FreeSquares& free, const SquaresByLine& by_line, SeededRandom random,
               Patience patience)
      : free_(free),
        by_line_(by_line),
        random_(random),
        patience_(patience),
        is_attacked_(free.squares.size()),
        lines_(2 * free.size),
        choices_(free.size) {
    for (int line = 0; line < 2 * free.size; ++line) {
      lines_[line].free = static_cast<int>(by_line[line].size());
    }
  }

  Verdict search() {
    while (std::ssize(levels_) < free_.size) {
      if (!patience_.lasts()) return Verdict::open;
      const int line = tightest();
      if (lines_[line].free == 0) {
        ++lines_[line].weight;
      } else {
        const std::span<const int> squares = by_line_[line];
        const std::size_t start = random_.below(static_cast<int>(squares.size()));
        levels_.push_back(
            {.squares = squares, .start = start, .attacked_before = attacked_.size()});
      }
      while (!levels_.empty() && !move_queen(levels_.back())) levels_.pop_back();
      if (levels_.empty()) return Verdict::impossible;
    }
    return Verdict::solved;
  }

  [[nodiscard]] const std::vector<int>& choices() const { return choices_; }

 private:
  // A row or a column.
  struct Line {
    int free = 0;
    bool has_queen = false;
    std::uint64_t weight = 1;  // 1 more than the times that it was left with no free square
  };

  // A line that the search branches on. Its squares are tried in a circle from `start`.
  struct Level {
    std::span<const int> squares;
    std::size_t start;
    std::size_t attacked_before;
    std::size_t tried = 0;
    std::optional<int> queen = {};
  };

  // Puts the level's queen on its next safe square. If there is none, the queen leaves the board.
  bool move_queen(Level& level) {
    if (level.queen) lift(*level.queen, level.attacked_before);
    while (level.tried < level.squares.size()) {
      const int square = level.squares[(level.start + level.tried++) % level.squares.size()];
      if (is_attacked_[square]) continue;
      level.queen = square;
      put(square);
      return true;
    }
    return false;
  }

  // The empty line with the lowest (free squares - 1) / weight. So a line with no free square comes
  // before all others, and then one with a single square.
  int tightest() {
    patience_.spend(lines_.size() / 4);
    int best = 0;
    std::uint64_t best_excess = 1;
    std::uint64_t best_weight = 0;
    for (int at = 0; at < 2 * free_.size; ++at) {
      const Line& line = lines_[at];
      if (line.has_queen) continue;
      if (line.free == 0) return at;
      const std::uint64_t excess = line.free - 1;
      if (line.weight * best_excess <= best_weight * excess) continue;
      best = at;
      best_excess = excess;
      best_weight = line.weight;
    }
    return best;
  }

  void set_attacked(int square, bool attacked) {
    is_attacked_[square] = attacked;
    for (const int axis : {0, 1}) lines_[free_.squares[square][axis]].free += attacked ? -1 : 1;
  }

  void put(int queen) {
    const FreeSquares::Lines& through = free_.squares[queen];
    choices_[through[0]] = through[1] - free_.size;
    lines_[through[0]].has_queen = lines_[through[1]].has_queen = true;
    for (const int line : through) {
      patience_.spend(by_line_[line].size() / 4);
      for (const int square : by_line_[line]) {
        if (is_attacked_[square]) continue;
        set_attacked(square, true);
        attacked_.push_back(square);
      }
    }
  }

  void lift(int queen, std::size_t attacked_before) {
    for (const int axis : {0, 1}) lines_[free_.squares[queen][axis]].has_queen = false;
    for (; attacked_.size() > attacked_before; attacked_.pop_back()) {
      set_attacked(attacked_.back(), false);
    }
  }

  const FreeSquares& free_;
  const SquaresByLine& by_line_;
  SeededRandom random_;
  Patience patience_;
  std::vector<bool> is_attacked_;
  std::vector<int> attacked_;  // in the order in which they came under attack
  std::vector<Line> lines_;
  std::vector<Level> levels_;
  std::vector<int> choices_;
};

}  // namespace

Finding attempt_by_backtracking(const Remainder& remainder, const FreeSquares& free,
                                const SquaresByLine& by_line, SeededRandom random,
                                Patience patience) {
  Backtracking backtracking(free, by_line, random, patience);
  const Verdict verdict = backtracking.search();
  if (verdict != Verdict::solved) return {verdict};
  return {verdict, fill_board(remainder.board(), remainder.rows(), remainder.columns(),
                              backtracking.choices())};
}

}  // namespace nqueens
