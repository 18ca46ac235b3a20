#include "cli/board_options.hpp"
#include "cli/common_options.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "core/engines.hpp"
#include "parallel/runner.hpp"

namespace nqueens::cli {
namespace {

int run(const Arguments& arguments) {
  const Problem problem = Problem::from(read_board(arguments, max_count_size));
  const auto plan = make_plan(problem, read_engine(arguments));
  const Resources resources = allot(*plan, read_threads(arguments), 0, read_simd(arguments));
  const Interrupt interrupt(read_timeout(arguments), Interrupt::OnSignal::exit);
  print(to_string(run_plan(*plan, resources, interrupt.token())) + "\n");
  return exit_done;
}

const Registration registration({
    .position = 1,
    .name = "count",
    .summary = "Count the solutions",
    .options = with_board_options({{"N", "N", "The board's size, 0 to 32"},
                                   engine_option,
                                   threads_option,
                                   simd_option,
                                   timeout_option}),
    .examples = "  nqueens count 17\n",
    .run = run,
});

}  // namespace
}  // namespace nqueens::cli
