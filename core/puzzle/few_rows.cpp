// Completing a grid. In each round, every task advances one walk by the same number of steps. There
// are two kinds of walk:
//
// - Parts cover the tree between them, so when all have run out the puzzle is impossible. Between
//   rounds, the largest are split to replace those that have run out.
// - Probes start afresh every few hundred steps. One bad early choice on an open board can hide
//   every solution behind a subtree that is too large to refute, and restarting cures that.
//
// The first rounds have only a probe. It solves most puzzles, and learns where the others are tight
// before the parts commit themselves to the top of a tree.
#include <algorithm>
#include <queue>
#include <utility>

#include "core/puzzle/completion.hpp"
#include "core/puzzle/matching.hpp"
#include "core/puzzle/walk.hpp"

namespace nqueens {
namespace {

// These were tried on the competition instances of CSPLib problem 080, on an AMD EPYC (Zen 5).
constexpr int rounds_of_probing = 2;                // with 16, the instances took 10% longer
constexpr std::uint64_t steps_per_round = 1 << 14;  // of each task: about a millisecond
constexpr std::uint64_t steps_per_probe = 512;
constexpr std::size_t most_parts = 256;  // and so the most threads that can help
constexpr std::size_t parts_per_probe = 16;

class GridRounds final : public Completion {
 public:
  GridRounds(const Board& board, Grid grid, std::uint64_t seed)
      : board_(board), grid_(std::move(grid)), tree_(grid_), seeds_(seed) {
    probes_.push_back(new_walk());
  }

  [[nodiscard]] TaskId task_count() const override {
    return static_cast<TaskId>(parts_.size() + probes_.size());
  }

  [[nodiscard]] std::uint64_t bytes_per_task() const override { return 0; }

  Finding run(TaskId task, const std::stop_token& /*stop*/) override {
    if (task >= parts_.size()) return probe(probes_[task - parts_.size()].walk);
    Searcher& part = parts_[task];
    const Verdict verdict = part.walk.advance(steps_per_round);
    part.has_run_out = verdict == Verdict::impossible;
    return verdict == Verdict::solved ? solved_by(part.walk) : Finding();
  }

  bool next_round(const std::stop_token& stop) override {
    pool_lessons();
    ++rounds_;
    if (rounds_ == 1) grid_ = narrowed_by_matching(grid_, stop);
    if (rounds_ < rounds_of_probing) return true;
    if (rounds_ == rounds_of_probing) {
      parts_.push_back(new_walk());
      probes_.clear();
    }
    std::erase_if(parts_, [](const Searcher& part) { return part.has_run_out; });
    if (parts_.empty()) return false;
    // The parts grow by a quarter a round, since one walk learns fastest and most searches are
    // short.
    split_parts(std::min(most_parts, parts_.size() + 1 + parts_.size() / 4));
    while (probes_.size() < parts_.size() / parts_per_probe) probes_.push_back(new_walk());
    return true;
  }

  [[nodiscard]] double share_done() const override {
    double done = parts_.empty() ? 0 : 1;
    for (const Searcher& part : parts_) done -= part.walk.share_left();
    return std::max(done, 0.0);
  }

 private:
  using Walk = GridWalk<LearningRule>;

  // Aligned so that two threads never write to one cache line.
  struct alignas(128) Searcher {
    Walk walk;
    bool has_run_out = false;
  };

  Searcher new_walk() { return {Walk(tree_, grid_, {SeededRandom(seeds_.next()), lessons_})}; }

  Finding solved_by(const Walk& walk) const {
    const std::vector<int> choices(walk.solution().begin(), walk.solution().end());
    return {Verdict::solved, fill_board(board_, grid_.rows, grid_.columns, choices)};
  }

  Finding probe(Walk& walk) const {
    for (std::uint64_t steps = 0; steps < steps_per_round; steps += steps_per_probe) {
      walk.restart(grid_);
      const Verdict verdict = walk.advance(steps_per_probe);
      if (verdict == Verdict::solved) return solved_by(walk);
      if (verdict == Verdict::impossible) return {verdict};
    }
    return {};
  }

  // Adds up the dead ends that the walks met in this round, and tells every walk the sum. Otherwise
  // each of 256 parts would learn where the puzzle is tight 256 times more slowly than one walk.
  void pool_lessons() {
    const LearningRule::Lessons before = lessons_;
    for (std::vector<Searcher>* searchers : {&parts_, &probes_}) {
      for (Searcher& each : *searchers) {
        for (std::size_t line = 0; line < lessons_.size(); ++line) {
          lessons_[line] += each.walk.rule().lessons[line] - before[line];
        }
      }
    }
    for (Searcher& part : parts_) part.walk.rule().lessons = lessons_;
    for (Searcher& probe : probes_) probe.walk.rule().lessons = lessons_;
  }

  void split_parts(std::size_t wanted) {
    std::priority_queue<std::pair<double, std::size_t>> offers;
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      offers.emplace(parts_[at].walk.share_to_spare(), at);
    }
    while (parts_.size() < wanted && offers.top().first > 0) {
      const std::size_t at = offers.top().second;
      offers.pop();
      parts_.push_back({parts_[at].walk.split()});
      parts_.back().walk.rule().random = SeededRandom(seeds_.next());
      offers.emplace(parts_[at].walk.share_to_spare(), at);
    }
  }

  const Board& board_;
  Grid grid_;
  GridTree tree_;
  SeededRandom seeds_;
  LearningRule::Lessons lessons_{};  // those with which every walk began the round
  std::vector<Searcher> parts_;
  std::vector<Searcher> probes_;
  int rounds_ = 0;  // that are over
};

}  // namespace

std::unique_ptr<Completion> complete_few_rows(const Board& board, Grid grid, std::uint64_t seed) {
  return std::make_unique<GridRounds>(board, std::move(grid), seed);
}

}  // namespace nqueens
