// nqueens-mpi: rank 0 runs the count command as nqueens does, and the other ranks serve it.
#include <fmt/format.h>

#include <exception>
#include <set>
#include <string>
#include <utility>

#include "cli/counting/count_command.hpp"
#include "cli/options/common_options.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/output.hpp"
#include "parallel/mpi/ranks.hpp"

namespace nqueens::cli {
namespace {

// It is global because a command is a plain function, which takes only its arguments.
mpi::Coordinator* coordinator = nullptr;

void warn_if_pinned(const mpi::World& world, int threads) {
  static bool warned = false;
  const auto warning = world.pinning_warning(threads);
  if (warning && !std::exchange(warned, true)) say(*warning);
}

int run(const CountArguments& arguments) {
  const auto count_on_all_ranks = [](const Board& board, const CountJob& job,
                                     const Options& options) {
    warn_if_pinned(coordinator->world(), options.threads);
    return coordinator->count(Problem::from(board), job, options);
  };
  return run_count_command_with(count_on_all_ranks, arguments);
}

const Registration registration({.name = "count",
                                 .summary = "Count the solutions",
                                 .examples = "  $ mpirun --bind-to none --map-by node -np 4 "
                                             "nqueens-mpi count 24 --checkpoint q24.ckpt\n"
                                             "  $ mpirun -np 2 nqueens-mpi count 20 --threads 1\n"},
                                declare_total, run);

int lead(const mpi::World& world, int argc, const char* const* argv) {
  mpi::Coordinator leader(world);
  coordinator = &leader;
  const int status = run_command_line("nqueens-mpi", argc, argv);
  coordinator = nullptr;
  leader.dismiss(status);
  return status;
}

int follow(const mpi::World& world) {
  const Interrupt interrupt;
  const auto prepare = [&](const Options& options) {
    warn_if_pinned(world, options.threads);
    allow_threads(options.threads);
  };
  std::set<std::string> said;  // or a range would repeat each notice for every n
  const auto notice = [&](const Notice& heard) {
    if (said.insert(heard.text).second) say(fmt::format("rank {}: {}", world.rank(), heard.text));
  };
  mpi::serve(world, prepare, notice, interrupt.token());
  return exit_done;  // the launcher passes on rank 0's status
}

}  // namespace
}  // namespace nqueens::cli

int main(int argc, char** argv) {
  nqueens::cli::prepare_process();
  // A rank that is stopped by a signal exits with a status: a launcher would report its death by
  // the signal as a crash.
  const nqueens::mpi::World world;
  try {
    if (!world.allows_threads()) {
      throw nqueens::ResourceError(
          "this MPI library allows no threads: use one that has MPI_THREAD_FUNNELED");
    }
    return world.rank() == 0 ? nqueens::cli::lead(world, argc, argv) : nqueens::cli::follow(world);
  } catch (const std::exception& error) {  // outside any job, so rank 0 cannot be told
    nqueens::cli::say(fmt::format("rank {}: {}", world.rank(), error.what()));
    world.abort(nqueens::cli::exit_machine);
  }
}
