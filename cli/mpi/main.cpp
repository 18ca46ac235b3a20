// nqueens-mpi: rank 0 runs the count command as nqueens does, and the other ranks serve it.
#include <fmt/format.h>

#include <utility>

#include "cli/common_options.hpp"
#include "cli/count_command.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "parallel/api/settings.hpp"
#include "parallel/mpi/coordinator.hpp"
#include "parallel/mpi/follower.hpp"

namespace nqueens::cli {
namespace {

mpi::Coordinator* coordinator = nullptr;  // a command is a plain function

void warn_if_pinned(int rank, const mpi::RankOptions& options) {
  static bool warned = false;
  if (options.threads == 1 || !mpi::World::is_pinned() || std::exchange(warned, true)) return;
  say(
      fmt::format("rank {} is pinned to one core: give mpirun --bind-to none, or srun "
                  "--cpus-per-task, to let it "
                  "use more",
                  rank));
}

int run(const CountArguments& arguments) {
  return run_count_command(arguments, [](const Board& board, const CountOptions& count) {
    const mpi::RankOptions options{count.work.threads, count.work.memory, count.work.simd};
    warn_if_pinned(0, options);
    CountSettings settings = settings_for(count, board.size());
    coordinator->enlist(settings, options);
    return run_count(Problem::from(board), settings);
  });
}

const Registration registration(
    count_heading(
        "  mpirun --bind-to none --map-by node -np 4 nqueens-mpi count 24 --checkpoint q24.ckpt\n"
        "  mpirun -np 2 nqueens-mpi count 20 --threads 1\n"),
    declare_count, run);

int lead(const mpi::World& world, int argc, const char* const* argv) {
  mpi::Coordinator leader(world);
  coordinator = &leader;
  const int status = run_command_line("nqueens-mpi", argc, argv);
  coordinator = nullptr;
  leader.dismiss(status);
  return status;
}

int follow(const mpi::World& world) {
  const Interrupt interrupt(std::nullopt);
  const auto prepare = [&](const mpi::RankOptions& options) {
    warn_if_pinned(world.rank(), options);
    if (options.threads != 0) allow_threads(options.threads);
  };
  mpi::serve(world, prepare, interrupt.token());
  return exit_done;  // the launcher passes on rank 0's status
}

}  // namespace
}  // namespace nqueens::cli

int main(int argc, char** argv) {
  const nqueens::mpi::World world;
  return world.rank() == 0 ? nqueens::cli::lead(world, argc, argv) : nqueens::cli::follow(world);
}
