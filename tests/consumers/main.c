#include <nqueens/nqueens.h>

int main(void) {
  nq_options options = NQ_OPTIONS_INIT;
  nq_uint128 total;
  options.threads = 2;
  if (nq_count(-1, NULL, &total) != NQ_INVALID_ARGUMENT) return 1;
  return nq_count(12, &options, &total) == NQ_OK && total.lo == 14200 && total.hi == 0 ? 0 : 1;
}
