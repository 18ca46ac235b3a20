#include "core/puzzle/split_search.hpp"

#include <algorithm>
#include <queue>
#include <utility>

namespace nqueens {
namespace {

constexpr std::size_t part_count = 256;
constexpr int steps_at_most = 1 << 15;

}  // namespace

SplitSearch::SplitSearch(const GridSearch& whole, std::uint64_t seed, int steps_at_first)
    : seeds_(seed), lessons_(whole.lessons()), steps_(steps_at_first) {
  parts_.push_back({whole, SeededRandom(seeds_.next())});
}

// Parts are taken in order, so when one is solved, all those before it are under way or done.
bool SplitSearch::advance_a_part() {
  if (any_solved_) return false;
  const std::size_t at = next_++;
  if (at >= parts_.size()) return false;
  Part& part = parts_[at];
  part.verdict = part.search.advance(steps_, part.random);
  if (part.verdict == Verdict::solved) any_solved_ = true;
  return true;
}

Verdict SplitSearch::take_stock() {
  if (any_solved_) {
    choices_ = std::ranges::find(parts_, Verdict::solved, &Part::verdict)->search.choices();
    return Verdict::solved;
  }
  if (next_ < parts_.size()) return Verdict::open;
  pool_lessons();
  std::erase_if(parts_, [](const Part& part) { return part.verdict == Verdict::impossible; });
  if (parts_.empty()) return Verdict::impossible;
  refill();
  share_done_ = 1;
  for (const Part& part : parts_) share_done_ -= part.search.share_left();
  steps_ = std::min(steps_ + steps_ / 4, steps_at_most);
  next_ = 0;
  return Verdict::open;
}

// Each part alone would learn 256 times more slowly than one search does.
void SplitSearch::pool_lessons() {
  const GridSearch::Lessons before = lessons_;
  for (const Part& part : parts_) {
    for (int line = 0; line < Grid::max_size; ++line) {
      lessons_.rows[line] += part.search.lessons().rows[line] - before.rows[line];
      lessons_.columns[line] += part.search.lessons().columns[line] - before.columns[line];
    }
  }
  for (Part& part : parts_) part.search.adopt(lessons_);
}

void SplitSearch::refill() {
  std::priority_queue<std::pair<double, std::size_t>> offers;
  for (std::size_t at = 0; at < parts_.size(); ++at) {
    offers.emplace(parts_[at].search.share_to_spare(), at);
  }
  while (parts_.size() < part_count && offers.top().first > 0) {
    const std::size_t at = offers.top().second;
    offers.pop();
    parts_.push_back({parts_[at].search.split(), SeededRandom(seeds_.next())});
    offers.emplace(parts_[at].search.share_to_spare(), at);
  }
}

}  // namespace nqueens
