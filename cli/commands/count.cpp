#include "cli/counting/count_command.hpp"

namespace nqueens::cli {
namespace {

const Registration count_registration(
    {.name = "count",
     .summary = "Count the solutions",
     .examples = "  $ nqueens count 17\n"
                 "  $ nqueens count 4..12 --unique\n"
                 "  $ nqueens count 20 --verify --json\n"
                 "  $ nqueens count 16 --by-column\n"
                 "  $ nqueens count 100 --approximate 30s\n"
                 "  $ nqueens count 24 --estimate\n"
                 "  $ nqueens count 23 --checkpoint q23.ckpt\n"
                 "  $ nqueens count 25 --shard 3/16 --checkpoint q25-3.ckpt\n"},
    declare_count, run_count_command);

}  // namespace
}  // namespace nqueens::cli
