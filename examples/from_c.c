/* Counts a board, completes a puzzle, and shows what an error looks like. */
#include <nqueens/nqueens.h>
#include <stdio.h>
#include <stdlib.h>

static void require(nq_status status) {
  if (status == NQ_OK) return;
  fprintf(stderr, "%s\n", nq_last_error());
  exit(EXIT_FAILURE);
}

static int print_solution(const int* columns, int n, void* stream) {
  for (int row = 0; row < n; ++row) fprintf(stream, " %d", columns[row]);
  fputc('\n', stream);
  return 1; /* 0 would end the listing */
}

int main(void) {
  /* A total has 128 bits, so it is printed through its digits. */
  nq_options options = NQ_OPTIONS_INIT;
  nq_uint128 total;
  char digits[NQ_UINT128_TEXT_SIZE];
  options.threads = 2;
  require(nq_count(14, &options, &total));
  require(nq_uint128_to_string(total, digits, sizeof digits));
  printf("n = 14 has %s solutions\n", digits);

  nq_board* puzzle;
  require(nq_board_create(8, &puzzle));
  require(nq_board_place(puzzle, 3, 3));
  require(nq_board_place(puzzle, 4, 1));
  puts("the puzzle's completions are");
  require(nq_board_for_each_solution(puzzle, NULL, print_solution, stdout));
  nq_board_destroy(puzzle);

  if (nq_count(-1, NULL, &total) == NQ_INVALID_ARGUMENT) puts("n = -1 is refused");
  return EXIT_SUCCESS;
}
