#include <stdexcept>

#include "core/problem.hpp"
#include "core/stop.hpp"
#include "nqueens/nqueens.hpp"
#include "parallel/run/call.hpp"

namespace nqueens {
namespace {

Count total_of(const CountOutcome& outcome) {
  if (!outcome.total) throw Cancelled();
  return *outcome.total;
}

// Unlike Board(n), this refuses a bad size with the limits of counting and listing.
Board plain_board(int n) { return Board(Problem::plain(n).n); }

[[noreturn]] void refuse_exact_count(int n) {
  throw std::invalid_argument(
      "n must be from 0 to " + std::to_string(max_count_size) + " for an exact count, not " +
      std::to_string(n) +
      ": approximate_count gives an estimate up to n = " + std::to_string(max_approximate_size));
}

std::uint64_t visit_all(const Board& board, const ListJob& job, const Visitor& visit,
                        const Options& options) {
  if (!visit) throw std::invalid_argument("the visitor must not be empty");
  std::uint64_t visited = 0;
  Solution solution;
  const auto consume = [&](const Batch& batch, const std::string& /*encoded*/) {
    for (std::size_t i = 0; i < batch.size; ++i) {
      throw_if_stopped(options.stop);
      solution.assign(batch[i].begin(), batch[i].end());
      ++visited;
      if (!visit(solution)) return false;
    }
    return true;
  };
  for_each_batch(board, job, {}, consume, options);
  return visited;
}

// This includes malloc's header and its rounding up to 16 bytes. A short row takes no block of its
// own, because std::string stores it inline.
std::uint64_t bytes_of_drawn_board(int n) {
  const auto on_heap = [](std::uint64_t bytes) { return (bytes + 8 + 15) / 16 * 16; };
  const std::uint64_t rows = n;
  const std::uint64_t row_text = rows > std::string().capacity() ? on_heap(rows + 1) : 0;
  return sizeof(std::vector<std::string>) + on_heap(rows * sizeof(std::string)) + rows * row_text;
}

std::vector<std::string> drawn(const Solution& solution) {
  std::vector<std::string> rows(solution.size(), std::string(solution.size(), '.'));
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row][solution[row]] = 'Q';
  return rows;
}

}  // namespace

Count count(int n, const Options& options) {
  if (n > max_count_size) refuse_exact_count(n);
  return total_of(run_count(plain_board(n), {}, options));
}

Count count(const Board& board, const Options& options) {
  if (board.is_plain()) return count(board.size(), options);
  return total_of(run_count(board, {}, options));
}

Count count_classes(int n, const Options& options) {
  return total_of(run_count(plain_board(n), {.unique = true}, options));
}

Count count_symmetric(int n, Turn turn, const Options& options) {
  return total_of(run_count(plain_board(n), {.symmetry = turn}, options));
}

std::uint64_t for_each_solution(int n, const Visitor& visit, const Options& options) {
  return visit_all(plain_board(n), {}, visit, options);
}

std::uint64_t for_each_solution(const Board& board, const Visitor& visit, const Options& options) {
  return visit_all(board, {}, visit, options);
}

std::uint64_t for_each_solution_from(const Board& board, Count skip, const Visitor& visit,
                                     const Options& options) {
  return visit_all(board, {.skip = skip}, visit, options);
}

std::uint64_t for_each_class(int n, const Visitor& visit, const Options& options) {
  return visit_all(plain_board(n), {.unique = true}, visit, options);
}

std::vector<std::vector<std::string>> solve_n_queens(int n) { return solve_n_queens(n, {}); }

std::vector<std::vector<std::string>> solve_n_queens(int n, const Options& options) {
  const Board board = plain_board(n);
  if (!fits_in_memory(board, {}, bytes_of_drawn_board(n))) {
    throw ResourceError("the boards of n = " + std::to_string(n) +
                        " do not fit in memory, of which " + describe_bytes(usable_memory()) +
                        " is available: for_each_solution gives them one at a time");
  }
  std::vector<std::vector<std::string>> boards;
  boards.reserve(solutions_to_expect(n));
  const auto keep = [&](const Solution& solution) { boards.push_back(drawn(solution)); };
  for_each_solution(board, keep, options);
  return boards;
}

// The outer macro replaces its arguments by their values, and the inner one makes text of them.
#define NQUEENS_DOTTED_TEXT(first, second, third) #first "." #second "." #third
#define NQUEENS_DOTTED(first, second, third) NQUEENS_DOTTED_TEXT(first, second, third)

const char* version() noexcept {
  return NQUEENS_DOTTED(NQUEENS_VERSION_MAJOR, NQUEENS_VERSION_MINOR, NQUEENS_VERSION_PATCH);
}

}  // namespace nqueens
