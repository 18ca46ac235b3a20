/* The questions that come after the total, for C. It mirrors <nqueens/answers.hpp>, which gives
 * each function's limits and time, and follows the rules of <nqueens/nqueens.h>. Every function
 * here reports progress, and all but nq_count_symmetric and nq_board_for_each_solution_from refuse
 * a checkpoint. */
#ifndef NQUEENS_ANSWERS_H
#define NQUEENS_ANSWERS_H

#include "nqueens/nqueens.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An estimate and its 95% confidence interval. Minus infinity for n = 2 and 3. */
typedef struct nq_approximation {
  double log10, log10_low, log10_high;
  uint64_t replicas; /* the independent runs behind it */
} nq_approximation;

/* For 0 <= n <= 1000. Samples for `seconds`, or if `replicas` is not 0, until that many have run.
 */
NQUEENS_API nq_status nq_approximate_count(int n, double seconds, uint64_t seed, uint64_t replicas,
                                           const nq_options* options, nq_approximation* result);

enum { NQ_NO_TURN = -1, NQ_HALF_TURN = 0, NQ_QUARTER_TURN = 1 };

/* The solutions that the turn leaves unchanged. */
NQUEENS_API nq_status nq_count_symmetric(int n, int turn, const nq_options* options,
                                         nq_uint128* total);

/* Along a rising diagonal row + column is constant, and along a falling one row - column. */
enum { NQ_RISING = 0, NQ_FALLING = 1 };

/* Blocks the whole diagonal through a square. */
NQUEENS_API nq_status nq_board_block_diagonal(nq_board* board, int row, int column, int slope);

/* Below, `totals` and `columns` hold n values, and may be null if n is 0. */

/* For each column, the solutions in which row 0 has its queen there. */
NQUEENS_API nq_status nq_board_count_by_column(const nq_board* board, const nq_options* options,
                                               nq_uint128* totals);

/* The solution that has `index` others before it in lexicographic order, or NQ_NO_SOLUTION. */
NQUEENS_API nq_status nq_board_solution_at(const nq_board* board, nq_uint128 index,
                                           const nq_options* options, int* columns);

/* As nq_board_for_each_solution, without the first `skip` solutions. */
NQUEENS_API nq_status nq_board_for_each_solution_from(const nq_board* board, nq_uint128 skip,
                                                      const nq_options* options, nq_visitor visit,
                                                      void* user_data);

/* A solution drawn with equal chances, or NQ_NO_SOLUTION. */
NQUEENS_API nq_status nq_board_uniform_solution(const nq_board* board, uint64_t seed,
                                                const nq_options* options, int* columns);

/* As nq_board_find_solution, on many threads. `seed` may be null. */
NQUEENS_API nq_status nq_board_complete(const nq_board* board, const uint64_t* seed,
                                        const nq_options* options, int* columns);

#ifdef __cplusplus
}
#endif

#endif
