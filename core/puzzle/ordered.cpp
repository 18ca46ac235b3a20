#include "core/puzzle/ordered.hpp"

#include <algorithm>
#include <iterator>

#include "core/dfs/estimate.hpp"
#include "core/puzzle/matching.hpp"
#include "core/puzzle/survey.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

constexpr std::size_t listing_population = 31;

// A head is split if its estimated steps or solutions are more than these. The estimates are rough,
// so a batch has room for four times as many solutions.
constexpr WalkSize largest_head{.steps = 1 << 18, .solutions = 1 << 11};
constexpr std::size_t largest_batch = 1 << 13;

// What listing with the vector search costs, in nodes of counting. It lists at half the speed at
// which it counts, and takes only the last rows. The rows above them are searched without vectors.
double vector_listing_nodes(const Problem& problem) {
  constexpr double nodes_per_head = 30;
  return 2 * dfs::estimate_nodes(problem) +
         nodes_per_head * dfs::estimate_nodes(problem, problem.n - dfs::max_tail_rows);
}

std::optional<Batch> walk_and_sort(const GridTree& tree, const Grid& head, bool unique,
                                   const std::stop_token& stop) {
  std::vector<std::array<std::uint8_t, max_count_size>> found;
  GridWalk<FewestSquares> walk(tree, head);
  for (Verdict verdict = Verdict::open; verdict != Verdict::impossible;) {
    throw_if_stopped(stop);
    verdict = walk.advance(steps_between_stop_checks);
    if (verdict != Verdict::solved) continue;
    if (found.size() == largest_batch) return std::nullopt;
    std::ranges::copy(walk.solution(), found.emplace_back().begin());
  }
  std::ranges::sort(found);
  Batch batch{.n = static_cast<std::size_t>(head.size()), .size = 0, .columns = {}};
  batch.columns.resize(found.size() * batch.n);
  for (const auto& columns : found) {
    std::copy_n(columns.begin(), batch.n, batch.columns.data() + batch.size * batch.n);
    if (!unique || is_first_of_class(batch[batch.size])) ++batch.size;
  }
  return batch;
}

}  // namespace

Heads::Heads(const Problem& problem, const std::stop_token& stop) {
  Problem narrowed = problem;
  if (is_worth_a_survey(problem)) {
    Grid grid = narrowed_by_matching(Grid::of(problem), stop);
    narrowed = grid.problem(problem.n);
    const WalkSize size = estimate_walk(walk_tree_.emplace(grid), grid, listing_population);
    if (problem.is_large() || size.steps * nodes_per_step <= vector_listing_nodes(narrowed)) {
      waiting_.push_back({std::move(grid), size});
      return;
    }
  }
  vector_heads_.emplace(vector_tree_.emplace(narrowed));
}

std::optional<Head> Heads::next(const std::stop_token& stop) {
  if (vector_heads_) return vector_heads_->next(stop);
  while (!waiting_.empty()) {
    throw_if_stopped(stop);
    Part part = std::move(waiting_.back());
    waiting_.pop_back();
    const bool is_crowded = part.size.solutions > largest_head.solutions;
    if (!is_crowded && part.size.steps <= largest_head.steps) return std::move(part.grid);
    // Short heads keep the threads busy and bring the first solution soon. But if the top row has
    // little to do with what makes the puzzle hard, each of its squares repeats the same search.
    constexpr double most_repetition = 4;
    std::vector<Part> parts = parts_of(part.grid);
    double steps = 0;
    for (const Part& each : parts) steps += each.size.steps;
    if (!is_crowded && steps > most_repetition * part.size.steps) return std::move(part.grid);
    std::move(parts.rbegin(), parts.rend(), std::back_inserter(waiting_));
  }
  return std::nullopt;
}

void Heads::split(const Grid& head) {
  std::vector<Part> parts = parts_of(head);
  std::move(parts.rbegin(), parts.rend(), std::back_inserter(waiting_));
}

// A part for each square of the topmost row that has a choice. Only a grid with at most one
// solution has no such row, and that is never split.
std::vector<Heads::Part> Heads::parts_of(const Grid& grid) const {
  const auto row =
      static_cast<int>(std::ranges::find_if(grid.allowed, has_several) - grid.allowed.begin());
  std::vector<Part> parts;
  for (const int column : bits_of(grid.allowed.at(row))) {
    Grid part = grid;
    part.place({row, column});
    const WalkSize size = estimate_walk(*walk_tree_, part, listing_population);
    parts.push_back({std::move(part), size});
  }
  return parts;
}

HeadSearch::HeadSearch(const Heads& heads, Simd simd) : heads_(heads) {
  if (heads.vector_tree_) vector_search_.emplace(*heads.vector_tree_, simd);
}

std::optional<Batch> HeadSearch::solutions(const Head& head, bool unique,
                                           const std::stop_token& stop) {
  if (vector_search_) return vector_search_->solutions(std::get<dfs::Head>(head), unique, stop);
  return walk_and_sort(*heads_.walk_tree_, std::get<Grid>(head), unique, stop);
}

std::optional<Batch> OrderedBatches::next(bool unique, const std::stop_token& stop) {
  while (const std::optional<Head> head = heads_.next(stop)) {
    std::optional<Batch> batch = search_.solutions(*head, unique, stop);
    if (!batch) heads_.split(std::get<Grid>(*head));
    if (batch && batch->size > 0) return batch;
  }
  return std::nullopt;
}

}  // namespace nqueens
