// Building, reading, checking and drawing boards.
#include <sstream>

#include "nqueens/formats.hpp"
#include "python/binding/module.hpp"

namespace nqueens::python {
namespace {

using Diagonal = std::pair<Square, bool>;  // a square on it, and whether it rises

Board make_board(int n, const std::vector<Square>& queens, const std::vector<Square>& blocked,
                 const std::vector<Diagonal>& diagonals) {
  Board board(n);
  for (const Square square : queens) board.place(square);
  for (const Square square : blocked) board.block(square);
  for (const auto& [square, rises] : diagonals) {
    board.block_diagonal(square, rises ? Slope::rising : Slope::falling);
  }
  return board;
}

std::vector<Diagonal> diagonals_of(const Board& board) {
  std::vector<Diagonal> diagonals;
  for (const auto& [top, slope] : board.blocked_diagonals()) {
    diagonals.emplace_back(top, slope == Slope::rising);
  }
  return diagonals;
}

std::string grid_of(const Board& board) {
  std::ostringstream grid;
  grid << board;
  return grid.str();
}

std::unique_ptr<Job> reading_job(const std::string& text, const std::string& name,
                                 std::optional<int> n, const std::optional<std::string>& notation) {
  ReadOptions options{.n = n, .name = name};
  if (notation) options.notation = notation_named(*notation);
  return make_job([=](Channel& channel) {
    const ByteSource bytes = bytes_in(text);
    const auto until_stopped = [&](std::span<char> buffer) {
      if (channel.options().stop.stop_requested()) throw Cancelled();
      return bytes(buffer);
    };
    return read_puzzle(until_stopped, options);
  });
}

// Getting the GIL back can take milliseconds, so a short check keeps it.
template <auto Check>
auto check_columns(const Solution& columns) {
  constexpr std::size_t longest_with_gil = 100'000;
  if (columns.size() <= longest_with_gil) return Check(columns);
  decltype(Check(columns)) verdict{};
  without_gil([&] { verdict = Check(columns); });
  return verdict;
}

std::string draw_solutions(int n, const std::vector<Solution>& solutions, const Board& puzzle) {
  return draw_svg(n, solutions, puzzle);
}

}  // namespace

void bind_boards(nb::module_& module) {
  nb::class_<Board>(module, "Board")
      .def(nb::init<int>())
      .def("size", &Board::size)
      .def("is_plain", &Board::is_plain)
      .def("queens", &Board::queens)
      .def("blocked_squares", &Board::blocked_squares)
      .def("blocked_diagonals", &diagonals_of)
      .def("allowed", &Board::allowed)
      .def("equals", &Board::operator==)
      .def("is_blocked", &Board::is_blocked)
      .def("attacking_pair", &Board::attacking_pair)
      .def("grid", &grid_of)
      .def("with_white_rows", &with_white_rows)
      .def("draw", [](const Board& board) { return draw_svg(board); });
  module.def("make_board", &make_board);
  module.def("read_puzzle", &reading_job);
  module.def("parse_squares",
             [](const std::string& list, int n) { return parse_squares(list, n); });
  module.def("draw_solutions", &draw_solutions);
  module.def("draw_heat_map", &draw_heat_map);
  module.def("is_solution", &check_columns<is_solution>);
  module.def("find_attack", &check_columns<find_attack>);
}

}  // namespace nqueens::python
