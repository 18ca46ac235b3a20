#include "bench/report/records.hpp"
#include "bench/report/table.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"

namespace nqueens::cli {
namespace {

int run(const Arguments& arguments) {
  const scaling::Context context = scaling::read_context();
  print(arguments.has("--json") ? scaling::to_json(context) : scaling::info_table(context));
  return exit_done;
}

const Registration registration({
    .position = 8,
    .name = "info",
    .summary = "Show the CPU, the threads available and the vector targets",
    .options = {{"--json", "", "Print one JSON object"}},
    .examples = "  nqueens info\n"
                "  nqueens info --json\n",
    .run = run,
});

}  // namespace
}  // namespace nqueens::cli
