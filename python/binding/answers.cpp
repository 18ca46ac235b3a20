// Single solutions, finer counts, approximations and checking a whole list.
#include "nqueens/roll_call.hpp"
#include "python/binding/module.hpp"

namespace nqueens::python {

void bind_answers(nb::module_& module) {
  using Seed = std::optional<std::uint64_t>;
  module.def("solve_plain", [](const Settings& settings, int n, Seed seed) {
    return start(settings, [=](Channel& channel) {
      return seed ? random_solution(n, *seed, channel.stop()) : find_solution(n);
    });
  });
  module.def("complete_board", [](const Settings& settings, const Board& board, Seed seed) {
    return start(settings,
                 [=](Channel& channel) { return complete_board(board, seed, channel.options()); });
  });
  module.def("uniform_solution",
             [](const Settings& settings, const Board& board, std::uint64_t seed) {
               return start(settings, [=](Channel& channel) {
                 return uniform_solution(board, seed, channel.options());
               });
             });
  module.def("solution_at",
             [](const Settings& settings, const Board& board, const nb::int_& index) {
               return start(settings, [board, place = count_from(index)](Channel& channel) {
                 return solution_at(board, place, channel.options());
               });
             });
  nb::class_<RollCall>(module, "RollCall")
      .def(nb::init<Board>())
      .def("add",
           [](RollCall& roll, const nb::bytes& bytes) { return roll.add(columns_from(bytes)); })
      .def("finish", [](RollCall& roll, const Settings& settings) {
        return start(settings,
                     [owned = std::make_shared<RollCall>(std::move(roll))](Channel& channel) {
                       auto [missing, repeated] = owned->finish(channel.options());
                       return std::vector{std::move(missing), std::move(repeated)};
                     });
      });
  module.def("count_symmetric", [](const Settings& settings, int n, bool by_quarter) {
    return start(settings, [=](Channel& channel) {
      return count_symmetric(n, by_quarter ? Turn::quarter : Turn::half, channel.options());
    });
  });
  module.def("count_by_column", [](const Settings& settings, const Board& board) {
    return start(settings,
                 [=](Channel& channel) { return count_by_column(board, channel.options()); });
  });
  module.def("approximate_count", [](const Settings& settings, int n, double seconds,
                                     std::uint64_t seed, std::uint64_t replicas) {
    return start(settings, [=](Channel& channel) {
      return approximate_count(n, {seconds, seed, replicas}, channel.options());
    });
  });
}

}  // namespace nqueens::python
