#include "cli/commands/further_answers.hpp"

namespace nqueens::cli {

int run_answer(const AnswerArguments& arguments) {
  return arguments.wants_total() ? run_count_command(arguments.count)
                                 : run_further_answer(arguments);
}

namespace {

const Registration count_registration(
    count_heading("  nqueens count 17\n"
                  "  nqueens count 4..12 --unique\n"
                  "  nqueens count 20 --verify --json\n"
                  "  nqueens count 16 --by-column\n"
                  "  nqueens count 100 --approximate 30s\n"
                  "  nqueens count 24 --estimate\n"
                  "  nqueens count 23 --checkpoint q23.ckpt\n"
                  "  nqueens count 25 --shard 3/16 --checkpoint q25-3.ckpt\n"),
    declare_answers, run_answer);

}  // namespace
}  // namespace nqueens::cli
