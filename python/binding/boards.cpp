// Building, reading, checking and drawing boards.
#include "nqueens/formats.hpp"
#include "python/binding/module.hpp"

namespace nqueens::python {
namespace {

using Pair = std::pair<int, int>;             // a row and a column
using Diagonal = std::tuple<int, int, bool>;  // a square, and whether the diagonal rises
using Attack = std::optional<std::pair<Pair, Pair>>;

Pair as_pair(Square square) { return {square.row, square.column}; }

std::vector<Pair> as_pairs(const std::vector<Square>& squares) {
  std::vector<Pair> pairs;
  pairs.reserve(squares.size());
  for (const Square square : squares) pairs.push_back(as_pair(square));
  return pairs;
}

Attack as_attack(const std::optional<std::pair<Square, Square>>& queens) {
  if (!queens) return std::nullopt;
  return {{as_pair(queens->first), as_pair(queens->second)}};
}

Board make_board(int n, const std::vector<Pair>& queens, const std::vector<Pair>& blocked,
                 const std::vector<Diagonal>& diagonals) {
  Board board(n);
  for (const auto& [row, column] : queens) board.place({row, column});
  for (const auto& [row, column] : blocked) board.block({row, column});
  for (const auto& [row, column, rises] : diagonals) {
    board.block_diagonal({row, column}, rises ? Slope::rising : Slope::falling);
  }
  return board;
}

std::vector<Diagonal> diagonals_of(const Board& board) {
  std::vector<Diagonal> diagonals;
  for (const auto& [top, slope] : board.blocked_diagonals()) {
    diagonals.emplace_back(top.row, top.column, slope == Slope::rising);
  }
  return diagonals;
}

std::unique_ptr<Job> reading_job(const nb::bytes& data, const nb::bytes& name, std::optional<int> n,
                                 const std::optional<std::string>& notation) {
  ReadOptions options{.n = n, .name = from_bytes(name)};
  if (notation) options.notation = notation_named(*notation);
  return make_job([text = from_bytes(data), options](Channel& channel) {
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
auto check_columns(const nb::bytes& bytes) {
  constexpr std::size_t longest_short = 100'000;
  const Solution columns = columns_from(bytes);
  if (columns.size() <= longest_short) return Check(columns);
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
      .def("size", [](const Board& board) { return board.size(); })
      .def("is_plain", [](const Board& board) { return board.is_plain(); })
      .def("queens", [](const Board& board) { return as_pairs(board.queens()); })
      .def("blocked_squares", [](const Board& board) { return as_pairs(board.blocked_squares()); })
      .def("blocked_diagonals", &diagonals_of)
      .def("allowed", &Board::allowed)
      .def("equals", [](const Board& board, const Board& other) { return board == other; })
      .def("is_blocked",
           [](const Board& board, int row, int column) {
             return board.is_blocked({row, column});
           })
      .def("attacking_pair", [](const Board& board) { return as_attack(board.attacking_pair()); })
      .def("with_white_rows", &with_white_rows)
      .def("draw", [](const Board& board) { return draw_svg(board); });
  module.def("make_board", &make_board);
  module.def("read_puzzle", &reading_job);
  module.def("parse_squares", [](const nb::bytes& list, int n) {
    return as_pairs(parse_squares(from_bytes(list), n));
  });
  module.def("draw_solutions", &draw_solutions);
  module.def("draw_heat_map", &draw_heat_map);
  module.def("is_solution", &check_columns<is_solution>);
  module.def("find_attack",
             [](const nb::bytes& bytes) { return as_attack(check_columns<find_attack>(bytes)); });
}

}  // namespace nqueens::python
