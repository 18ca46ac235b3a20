// Each function checks its pointers before it starts any work, and calls its C++ counterpart.
#include "nqueens/answers.h"
#include "nqueens/answers.hpp"
#include "parallel/api/c_values.hpp"

using namespace nqueens;
using namespace nqueens::c_api;

namespace {

template <class Find>
nq_status store_solution_of(const nq_board* board, int* columns, const Find& find) {
  return guarded([&] {
    const Board& puzzle = required(board, "board").board;
    if (puzzle.size() > 0) required(columns, "columns");
    store_solution(find(puzzle), columns);
  });
}

}  // namespace

nq_status nq_approximate_count(int n, double seconds, uint64_t seed, uint64_t replicas,
                               const nq_options* options, nq_approximation* result) {
  return guarded([&] {
    nq_approximation& stored = required(result, "result");
    const Approximation found =
        approximate_count(n, {seconds, seed, replicas}, options_from(options));
    stored = {found.log10, found.log10_low, found.log10_high, found.replicas};
  });
}

nq_status nq_count_symmetric(int n, int turn, const nq_options* options, nq_uint128* total) {
  return guarded([&] {
    nq_uint128& stored = required(total, "total");
    if (turn != NQ_HALF_TURN && turn != NQ_QUARTER_TURN) {
      throw std::invalid_argument("turn must be NQ_HALF_TURN or NQ_QUARTER_TURN, not " +
                                  std::to_string(turn));
    }
    stored = to_c(count_symmetric(n, turn == NQ_HALF_TURN ? Turn::half : Turn::quarter,
                                  options_from(options)));
  });
}

nq_status nq_board_block_diagonal(nq_board* board, int row, int column, int slope) {
  return guarded([&] {
    Board& puzzle = required(board, "board").board;
    if (slope != NQ_RISING && slope != NQ_FALLING) {
      throw std::invalid_argument("slope must be NQ_RISING or NQ_FALLING, not " +
                                  std::to_string(slope));
    }
    puzzle.block_diagonal({row, column}, slope == NQ_RISING ? Slope::rising : Slope::falling);
  });
}

nq_status nq_board_count_by_column(const nq_board* board, const nq_options* options,
                                   nq_uint128* totals) {
  return guarded([&] {
    const Board& puzzle = required(board, "board").board;
    if (puzzle.size() > 0) required(totals, "totals");
    const std::vector<Count> counts = count_by_column(puzzle, options_from(options));
    std::ranges::transform(counts, totals, [](Count count) { return to_c(count); });
  });
}

nq_status nq_board_solution_at(const nq_board* board, nq_uint128 index, const nq_options* options,
                               int* columns) {
  return store_solution_of(board, columns, [&](const Board& puzzle) {
    std::optional<Solution> found = solution_at(puzzle, from_c(index), options_from(options));
    if (!found) throw NoSolution("the board has no solution of index " + to_string(from_c(index)));
    return found;
  });
}

nq_status nq_board_for_each_solution_from(const nq_board* board, nq_uint128 skip,
                                          const nq_options* options, nq_visitor visit,
                                          void* user_data) {
  return guarded([&] {
    for_each_solution_from(required(board, "board").board, from_c(skip),
                           visitor_for(visit, user_data), options_from(options));
  });
}

nq_status nq_board_uniform_solution(const nq_board* board, uint64_t seed, const nq_options* options,
                                    int* columns) {
  return store_solution_of(board, columns, [&](const Board& puzzle) {
    return uniform_solution(puzzle, seed, options_from(options));
  });
}

nq_status nq_board_complete(const nq_board* board, const uint64_t* seed, const nq_options* options,
                            int* columns) {
  return store_solution_of(board, columns, [&](const Board& puzzle) {
    return complete_board(puzzle, seed != nullptr ? std::optional(*seed) : std::nullopt,
                          options_from(options));
  });
}
