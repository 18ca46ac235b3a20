// Up to 64 empty rows are searched completely, here. For more, see many_rows.cpp.
#include "core/puzzle/completion.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "core/puzzle/many_rows.hpp"
#include "core/puzzle/matching.hpp"
#include "core/puzzle/split_search.hpp"
#include "core/stop.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

// A search has a heavy tail: one bad early choice on an open board can hide every solution behind a
// subtree that is too large to refute. Restarting cures that but throws away proofs, so one search
// runs to the end, and now and then pauses for a short probe that starts afresh.
class ProbingSearch {
 public:
  ProbingSearch(const Grid& grid, const SafeSquares& safe, std::uint64_t seed)
      : random_(seed), thorough_(grid, safe), probe_(grid, safe) {}

  // About a quarter of a millisecond.
  void run_a_spell() {
    constexpr int steps_per_probe = 512;
    ++spells_;
    verdict_ = thorough_.advance(8 * steps_per_probe, random_);
    if (verdict_ != Verdict::open) return;
    probe_.restart();
    probe_won_ = probe_.advance(steps_per_probe, random_) == Verdict::solved;
    if (probe_won_) verdict_ = Verdict::solved;
  }

  [[nodiscard]] Verdict verdict() const { return verdict_; }
  [[nodiscard]] std::uint64_t spells() const { return spells_; }
  [[nodiscard]] const GridSearch& thorough() const { return thorough_; }

  [[nodiscard]] std::optional<std::vector<int>> result() const {
    if (verdict_ != Verdict::solved) return std::nullopt;
    return (probe_won_ ? probe_ : thorough_).choices();
  }

 private:
  SeededRandom random_;
  GridSearch thorough_;
  GridSearch probe_;
  Verdict verdict_ = Verdict::open;
  bool probe_won_ = false;
  std::uint64_t spells_ = 0;
};

constexpr std::uint64_t spells_alone = 256;  // most puzzles are over before a thread is worth it
constexpr std::uint64_t spells_between_reports = 256;
constexpr std::uint64_t endless_lead = std::numeric_limits<std::uint64_t>::max();

// The probing search cannot be shared out, so it leads for some spells on one thread, while the
// others start on a split search. If that proves the puzzle impossible, all stop. If it finds a
// solution, that waits until the lead is over, or the result would depend on who was faster.
class GridSolver {
 public:
  GridSolver(const Grid& grid, std::uint64_t lead, const SolveSettings& settings)
      : grid_(grid),
        safe_(grid),
        lead_(lead),
        settings_(settings),
        leader_(grid, safe_, settings.seed.value_or(0)) {}

  std::optional<std::vector<int>> solve() {
    lead_until(1);
    if (leader_.verdict() != Verdict::open) return leader_.result();
    FreeSquares free(grid_);
    if (!narrow_by_matching(free, settings_.stop)) return std::nullopt;
    lead_until(spells_alone);
    if (leader_.verdict() != Verdict::open) return leader_.result();

    GridSearch whole(free.narrowed(grid_), safe_);
    whole.adopt(leader_.thorough().lessons());
    whole.restart();
    SplitSearch split(whole, settings_.seed.value_or(0));
    Verdict verdict = Verdict::open;
    while (is_leading() ? verdict != Verdict::impossible : verdict == Verdict::open) {
      settings_.alive(std::max(split.share_done(), 1 - leader_.thorough().share_left()));
      work_a_while(split, verdict == Verdict::open ? settings_.threads : 1);
      if (leader_.verdict() != Verdict::open) return leader_.result();
      verdict = split.take_stock();
    }
    if (verdict == Verdict::impossible) return std::nullopt;
    return split.choices();
  }

 private:
  [[nodiscard]] bool is_leading() const {
    return leader_.verdict() == Verdict::open && leader_.spells() < lead_;
  }

  void lead_until(std::uint64_t spells) {
    while (is_leading() && leader_.spells() < spells) {
      throw_if_stopped(settings_.stop);
      leader_.run_a_spell();
    }
  }

  // Until the round is over, or the leader has a result or is due to report.
  void work_a_while(SplitSearch& split, int threads) {
    const bool with_leader = is_leading();
    const std::uint64_t report_at = leader_.spells() + spells_between_reports;
    std::atomic<bool> pause = false;
    settings_.run(threads, [&](int thread) {
      if (thread == 0 && with_leader) {
        do {
          lead_until(leader_.spells() + 1);
        } while (!pause && is_leading() && leader_.spells() < report_at);
      } else {
        while (!pause && split.advance_a_part()) throw_if_stopped(settings_.stop);
      }
      pause = true;
    });
  }

  const Grid& grid_;
  SafeSquares safe_;
  std::uint64_t lead_;
  const SolveSettings& settings_;
  ProbingSearch leader_;
};

}  // namespace

std::optional<Solution> complete(const Board& board, const SolveSettings& settings) {
  throw_if_stopped(settings.stop);
  if (board.size() <= Grid::max_size) {
    // At this size a seed is promised to give what the probing search finds, however long it takes.
    const std::uint64_t lead = settings.seed ? endless_lead : settings.lead;
    return GridSolver(Grid::of_whole(board), lead, settings).solve();
  }
  const Remainder remainder(board);
  if (remainder.has_clash()) return std::nullopt;
  if (remainder.size() > Grid::max_size) return complete_many_rows(remainder, settings);
  const auto choices = GridSolver(remainder.grid(), settings.lead, settings).solve();
  if (!choices) return std::nullopt;
  return remainder.filled(*choices);
}

std::optional<Solution> complete(const Board& board, std::uint64_t seed,
                                 const std::stop_token& stop) {
  return complete(board, {.seed = seed, .stop = stop});
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): stop tokens are passed by value in the API
std::optional<Solution> find_solution(const Board& board, std::stop_token stop) {
  return complete(board, 0, stop);
}

}  // namespace nqueens
