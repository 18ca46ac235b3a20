/* Counting, listing and solving, for C99 and later. It mirrors <nqueens/nqueens.hpp>, which gives
 * each function's time and memory. <nqueens/long_counts.h> and <nqueens/answers.h> have the rest.
 *
 * Any function may be called from any number of threads at once. None throws, prints or exits.
 * Results are written only on NQ_OK, unless said otherwise. A null pointer is NQ_INVALID_ARGUMENT
 * wherever it has no stated meaning.
 *
 * A call runs its callbacks one at a time, on the caller's thread or on another. They must return:
 * no longjmp. Rows and columns count from 0. */
#ifndef NQUEENS_NQUEENS_H
#define NQUEENS_NQUEENS_H

#include <stddef.h>
#include <stdint.h>

#include "nqueens/config.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Statuses */

typedef int nq_status;
enum {
  NQ_OK = 0,
  NQ_NO_SOLUTION = 1,        /* the board has none, or the columns are not one */
  NQ_INVALID_ARGUMENT = 2,   /* also a checkpoint that belongs to something else */
  NQ_CANCELLED = 3,          /* stopped before the answer was complete */
  NQ_RESOURCE_ERROR = 4,     /* too little memory, or a file that cannot be written */
  NQ_VERIFICATION_ERROR = 5, /* two computations of the same value disagree */
  NQ_UNEXPECTED_ERROR = 6,   /* anything else, such as a callback that threw */
  NQ_INCOMPLETE = 7,         /* a merge lacks tasks, so there is no total */
  NQ_GAVE_UP = 8             /* a huge puzzle was neither solved nor proved impossible */
};

/* A constant description of any status. Never null. */
NQUEENS_API const char* nq_status_message(nq_status status);

/* The cause of the latest status that this thread got, or "" if that was NQ_OK. Never null, and
 * valid until the thread's next call. */
NQUEENS_API const char* nq_last_error(void);

/* The version of the library that is linked, such as "2.0.0". */
NQUEENS_API const char* nq_version(void);

/* Totals */

/* hi * 2^64 + lo. The number of solutions passes 2^64 at n = 29. */
typedef struct nq_uint128 {
  uint64_t lo, hi;
} nq_uint128;

#define NQ_UINT128_TEXT_SIZE 40 /* holds any value, with the final '\0' */

/* Writes the decimal digits and a '\0'. NQ_INVALID_ARGUMENT if they need more than `size` bytes. */
NQUEENS_API nq_status nq_uint128_to_string(nq_uint128 value, char* text, size_t size);

/* Stopping */

/* After nq_stop_request, every call that has this in its options returns NQ_CANCELLED. That
 * includes calls that start later. */
typedef struct nq_stop nq_stop;

NQUEENS_API nq_status nq_stop_create(nq_stop** stop);

/* From any thread or callback, but not from a signal handler. Null does nothing. */
NQUEENS_API void nq_stop_request(nq_stop* stop);

/* Only when no call is using it. Null does nothing. */
NQUEENS_API void nq_stop_destroy(nq_stop* stop);

/* Options */

enum { NQ_ENGINE_AUTO = 0, NQ_ENGINE_DFS = 1, NQ_ENGINE_JOIN = 2 };

typedef struct nq_progress {
  double fraction;     /* of the work, from 0 to 1 */
  double seconds;      /* since this call began */
  double seconds_left; /* an estimate, or -1 until a task has finished */
} nq_progress;

/* Start from NQ_OPTIONS_INIT. Zero is each field's default, and a null pointer to the options gives
 * all the defaults. */
typedef struct nq_options {
  int threads;            /* at most this many; 0: all that are available; 1 starts none */
  int engine;             /* counting: an NQ_ENGINE_ value */
  uint64_t memory;        /* counting: a cap in bytes; 0: most of what is free */
  const char* checkpoint; /* counting: the path of a file to record tasks in and resume from */
  const nq_stop* stop;
  void (*progress)(const nq_progress* progress, void* user_data);
  void (*notice)(const char* message, void* user_data); /* damaged records and the like */
  void* user_data;                                      /* passed to both callbacks */
  const char* simd; /* "scalar", or a vector target's name; null: the best */
} nq_options;

#define NQ_OPTIONS_INIT \
  { 0, NQ_ENGINE_AUTO, 0, NULL, NULL, NULL, NULL, NULL, NULL }

/* Puzzles */

/* An n by n board, 0 <= n <= 1,000,000, with blocked squares and fixed queens. Any number of calls
 * may use one board at once, while none changes it. */
typedef struct nq_board nq_board;

NQUEENS_API nq_status nq_board_create(int n, nq_board** board);
NQUEENS_API nq_status nq_board_block(nq_board* board, int row, int column);
NQUEENS_API nq_status nq_board_place(nq_board* board, int row, int column);

/* Null does nothing. */
NQUEENS_API void nq_board_destroy(nq_board* board);

/* Counting, for 0 <= n <= 32, or a puzzle of n <= 10,000 with at most 32 empty rows */

NQUEENS_API nq_status nq_count(int n, const nq_options* options, nq_uint128* total);

/* The solutions up to rotation and reflection. */
NQUEENS_API nq_status nq_count_classes(int n, const nq_options* options, nq_uint128* total);

NQUEENS_API nq_status nq_board_count(const nq_board* board, const nq_options* options,
                                     nq_uint128* total);

/* Listing in lexicographic order, within the same limits */

/* Gets the column of each row's queen, valid during the call. Returns nonzero for the next
 * solution, or 0 to end the listing with NQ_OK. */
typedef int (*nq_visitor)(const int* columns, int n, void* user_data);

NQUEENS_API nq_status nq_for_each_solution(int n, const nq_options* options, nq_visitor visit,
                                           void* user_data);

/* Only the first solution of each class under rotation and reflection. */
NQUEENS_API nq_status nq_for_each_class(int n, const nq_options* options, nq_visitor visit,
                                        void* user_data);

NQUEENS_API nq_status nq_board_for_each_solution(const nq_board* board, const nq_options* options,
                                                 nq_visitor visit, void* user_data);

/* Every solution at once, as strings of 'Q' and '.': row r of board b is at
 * *rows + (b * n + r) * (n + 1). Release *rows with nq_free. NQ_RESOURCE_ERROR, at once, if the
 * boards cannot fit in memory. */
NQUEENS_API nq_status nq_solve_n_queens(int n, const nq_options* options, char** rows,
                                        size_t* boards);

/* Null does nothing. */
NQUEENS_API void nq_free(void* memory);

/* One solution. `columns` holds n values, and may be null if n is 0. */

/* By formula, for 0 <= n <= 100,000,000. NQ_NO_SOLUTION for n = 2 and 3. */
NQUEENS_API nq_status nq_find_solution(int n, int* columns);

/* One that varies with the seed, for 0 <= n <= 10,000,000. NQ_NO_SOLUTION for n = 2 and 3. */
NQUEENS_API nq_status nq_random_solution(int n, uint64_t seed, const nq_options* options,
                                         int* columns);

/* A completion of the puzzle, or NQ_NO_SOLUTION if it has been proved to have none. With more than
 * 2048 empty rows, the search may end in NQ_GAVE_UP. */
NQUEENS_API nq_status nq_board_find_solution(const nq_board* board, const nq_options* options,
                                             int* columns);

/* NQ_OK for a solution, and NQ_INVALID_ARGUMENT if a column is off the board. With NQ_NO_SOLUTION,
 * `attacking_rows`, unless null, gets the rows of the first two queens that attack each other. */
NQUEENS_API nq_status nq_validate(int n, const int* columns, int attacking_rows[2]);

#ifdef __cplusplus
}
#endif

#endif
