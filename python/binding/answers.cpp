// Single solutions, finer counts, approximations and checking a whole list.
#include "nqueens/answers.hpp"
#include "python/binding/module.hpp"

namespace nqueens::python {
namespace {

using Seed = std::optional<std::uint64_t>;

std::optional<Solution> solve_plain(int n, Seed seed, const Options& options) {
  return seed ? random_solution(n, *seed, options.stop) : find_solution(n);
}

Count count_turned(int n, bool by_quarter, const Options& options) {
  return count_symmetric(n, by_quarter ? Turn::quarter : Turn::half, options);
}

Approximation approximate(int n, double seconds, std::uint64_t seed, std::uint64_t replicas,
                          const Options& options) {
  return approximate_count(n, {seconds, seed, replicas}, options);
}

// An optional solution is what becomes bytes in Python.
std::vector<std::optional<Solution>> sample_as_optionals(const Board& board, std::size_t draws,
                                                         std::uint64_t seed,
                                                         const Options& options) {
  std::vector<Solution> drawn = sample_solutions(board, draws, seed, options);
  return {std::make_move_iterator(drawn.begin()), std::make_move_iterator(drawn.end())};
}

// The job takes the solutions with it, and leaves `roll` of no further use.
std::unique_ptr<Job> finish_roll_call(RollCall& roll) {
  return make_job([owned = std::make_shared<RollCall>(std::move(roll))](Channel& channel) {
    auto [missing, repeated] = owned->finish(channel.options());
    return std::vector{std::move(missing), std::move(repeated)};
  });
}

}  // namespace

void bind_answers(nb::module_& module) {
  module.def("solve_plain", as_job<int, Seed>(solve_plain));
  module.def("complete_board", as_job<Board, Seed>(complete_board));
  module.def("uniform_solution", as_job<Board, std::uint64_t>(uniform_solution));
  module.def("solution_at", as_job<Board, Count>(solution_at));
  module.def("count_symmetric", as_job<int, bool>(count_turned));
  module.def("count_by_column", as_job<Board>(count_by_column));
  module.def("count_by_square", as_job<Board>(count_by_square));
  module.def("sample_solutions", as_job<Board, std::size_t, std::uint64_t>(sample_as_optionals));
  module.def("approximate_count", as_job<int, double, std::uint64_t, std::uint64_t>(approximate));
  nb::class_<RollCall>(module, "RollCall")
      .def(nb::init<Board>())
      .def("add",
           [](RollCall& roll, const nb::bytes& bytes) { return roll.add(columns_from(bytes)); })
      .def("finish", &finish_roll_call);
}

}  // namespace nqueens::python
