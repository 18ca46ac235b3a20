#include "bench/report/records.hpp"
#include "bench/report/writers.hpp"
#include "cli/options/common_options.hpp"
#include "cli/terminal/output.hpp"

namespace nqueens::cli {
namespace {

struct InfoArguments {
  bool json = false;
};

int run_info(const InfoArguments& arguments) {
  const scaling::Context context = scaling::read_context();
  print(arguments.json ? scaling::to_json(context)
                       : lay_out(scaling::info_facts(context), Style::terminal));
  return exit_done;
}

void declare_info(CLI::App& app, InfoArguments& arguments) { add_json(app, arguments.json); }

const Registration info_registration(
    {.name = "info",
     .summary = "Show the CPU, the threads available and the vector targets",
     .examples = "  $ nqueens info\n"
                 "  $ nqueens info --json\n"},
    declare_info, run_info);

}  // namespace
}  // namespace nqueens::cli
