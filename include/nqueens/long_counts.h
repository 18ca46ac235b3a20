/* Estimates, shards, status, merging and auditing, for C99 and later. It mirrors
 * <nqueens/long_counts.hpp>, which describes each function and field in full, and follows the rules
 * of <nqueens/nqueens.h>. */
#ifndef NQUEENS_LONG_COUNTS_H
#define NQUEENS_LONG_COUNTS_H

#include <stddef.h>
#include <stdint.h>

#include "nqueens/answers.h"
#include "nqueens/config.h"
#include "nqueens/nqueens.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Partial results */

/* NQ_INVALID_ARGUMENT if the sum would pass 2^128. */
NQUEENS_API nq_status nq_uint128_add(nq_uint128 left, nq_uint128 right, nq_uint128* sum);

/* NQ_INVALID_ARGUMENT unless the text is decimal digits alone and fits. */
NQUEENS_API nq_status nq_uint128_from_string(const char* text, nq_uint128* value);

/* Rounds above 2^53. */
NQUEENS_API double nq_uint128_to_double(nq_uint128 value);

/* Holds the queen of row r to the squares with r + c even if bit r is set, and odd otherwise. */
NQUEENS_API nq_status nq_board_keep_white_rows(nq_board* board, uint32_t mask);

/* Jobs */

/* What these functions take beyond nq_options. Start from NQ_JOB_INIT. Zero is each field's
 * default, and a null pointer gives them all. */
typedef struct nq_job {
  const char* label;    /* counting: names this run in the checkpoint; null: the host's name */
  uint32_t shard_index; /* counting, estimating: the first part to do, from 0 */
  uint32_t shard_count; /* the number of parts in all; 0: no shard */
  uint32_t shard_parts; /* how many consecutive parts to do; 0: one */
  int unique;           /* counting, merging: up to rotation and reflection */
  int verify;           /* counting, merging: recompute a sample */
  int has_seed;         /* auditing: use `seed`; 0: a fresh one */
  uint64_t seed;
  uint64_t sample;       /* auditing: how many records; 0: 100 */
  const uint32_t* tasks; /* auditing: these in place of a sample */
  size_t task_count;
  const char* output; /* merging: the path of a file to gather the records in */
} nq_job;

#define NQ_JOB_INIT \
  { NULL, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, NULL }

/* Counting, merging and estimating */

typedef struct nq_outcome {
  int complete;           /* there is a total; 0 for a shard, a stop or a merge that lacks tasks */
  nq_uint128 total;       /* the answer, or 0 if there is none */
  nq_uint128 partial_sum; /* the solutions that the finished tasks have found */
  uint64_t tasks, tasks_done, tasks_confirmed;
  double seconds;
  int symmetry; /* NQ_NO_TURN, or the turn of a file from nq_count_symmetric */
} nq_outcome;

/* As nq_board_count, with shards, labels and checks. Writes the outcome on NQ_CANCELLED too. */
NQUEENS_API nq_status nq_run_count(const nq_board* board, const nq_options* options,
                                   const nq_job* job, nq_outcome* outcome);

/* NQ_INCOMPLETE if tasks are missing, which writes the outcome too. NQ_VERIFICATION_ERROR if
 * records disagree, or the total is impossible or contradicts a published one. */
NQUEENS_API nq_status nq_merge_checkpoints(const char* const* files, size_t file_count,
                                           const nq_options* options, const nq_job* job,
                                           nq_outcome* outcome);

typedef struct nq_estimate {
  double seconds, low_seconds, high_seconds; /* for the tasks that options.checkpoint lacks */
  uint64_t memory;
  uint64_t samples, tasks, tasks_done;
  int threads;
} nq_estimate;

NQUEENS_API nq_status nq_estimate_count(const nq_board* board, const nq_options* options,
                                        const nq_job* job, nq_estimate* estimate);

/* Status and auditing. A report owns what it points to, and none of its strings is null. */

typedef struct nq_run {
  const char *id, *label, *release, *cpu, *simd, *date, *shard;
  uint64_t tasks;
  double cpu_seconds;
} nq_run;

typedef struct nq_checkpoint_report {
  int n;
  uint64_t tasks, tasks_done, tasks_confirmed;
  double fraction;
  double cpu_seconds;
  double cpu_seconds_left; /* -1 until there is a record */
  const char* missing;
  const nq_run* runs;
  size_t run_count;
  int symmetry; /* as in nq_outcome */
} nq_checkpoint_report;

NQUEENS_API nq_status nq_checkpoint_status(const char* const* files, size_t file_count,
                                           const nq_options* options,
                                           nq_checkpoint_report** report);

/* Null does nothing. */
NQUEENS_API void nq_checkpoint_report_destroy(nq_checkpoint_report* report);

typedef struct nq_mismatch {
  uint32_t task;
  nq_uint128 recorded, computed;
  const char* file;
  uint64_t line;
  const char *run, *label;
} nq_mismatch;

typedef struct nq_audit_report {
  int n;
  uint64_t tasks, tasks_done;
  uint64_t seed; /* 0 if the tasks were named */
  const uint32_t* checked;
  size_t checked_count;
  const nq_mismatch* mismatches;
  size_t mismatch_count;
} nq_audit_report;

/* NQ_OK means only that the audit ran. It has passed if `checked_count` is above 0 and
 * `mismatch_count` is 0. */
NQUEENS_API nq_status nq_audit_checkpoints(const char* const* files, size_t file_count,
                                           const nq_options* options, const nq_job* job,
                                           nq_audit_report** report);

/* Null does nothing. */
NQUEENS_API void nq_audit_report_destroy(nq_audit_report* report);

#ifdef __cplusplus
}
#endif

#endif
