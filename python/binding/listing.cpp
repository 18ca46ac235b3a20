// Listing in batches, with nothing running in between.
//
// The library pushes solutions at a visitor, and Python pulls them. A thread blocked in the visitor
// would bridge the two, but an idle iterator would then keep cores from other calls, and die in a
// fork. So each batch is a search of its own, which begins after the last solution of the batch
// before. What follows 1 3 0 2 is the solutions of four puzzles, in this order:
//
//   1 3 0 >2      1 3 >0 *      1 >3 * *      >1 * * *
#include <cstring>

#include "nqueens/room.hpp"
#include "python/binding/module.hpp"

namespace nqueens::python {
namespace {

// A puzzle with no more empty rows than this is listed before a second thread could start.
constexpr int most_rows_for_one_thread = 10;

std::vector<int> empty_rows_of(const Board& board) {
  std::vector<bool> has_queen(board.size());
  for (const Square queen : board.queens()) has_queen[queen.row] = true;
  std::vector<int> rows;
  for (int row = 0; row < board.size(); ++row) {
    if (!has_queen[row]) rows.push_back(row);
  }
  return rows;
}

class BatchFiller {
 public:
  BatchFiller(Channel& channel, bool unique, std::size_t most)
      : channel_(channel), unique_(unique), most_(most) {}

  Batch fill(Board board, const std::optional<Solution>& after) {
    // The first solution of a class is no later than its mirror image.
    for (int column = (board.size() + 1) / 2; unique_ && column < board.size(); ++column) {
      board.block({0, column});
    }
    const std::vector<int> rows = empty_rows_of(board);
    try {
      batch_.is_last = after ? add_after(board, rows, *after) : add_all(board, rows.size());
    } catch (const Cancelled&) {
      batch_.is_last = false;  // what has been found is still the start of the list
    }
    return std::move(batch_);
  }

 private:
  // add_after and add_all return false if the batch filled up.

  bool add_after(const Board& board, const std::vector<int>& rows, const Solution& after) {
    for (std::size_t kept = rows.size(); kept-- > 0;) {
      Board puzzle = board;
      for (const int row : std::span(rows).first(kept)) puzzle.place({row, after[row]});
      for (int column = 0; column <= after[rows[kept]]; ++column)
        puzzle.block({rows[kept], column});
      if (!add_all(puzzle, rows.size() - kept)) return false;
    }
    return true;
  }

  bool add_all(const Board& puzzle, std::size_t empty_rows) {
    Options options = channel_.options();
    if (empty_rows <= most_rows_for_one_thread) options.threads = 1;
    options.progress = {};  // of this one puzzle, which says nothing of the whole list
    const auto visit = [this](const Solution& solution) {
      if (!unique_ || is_first_of_class(solution)) add(solution);
      return batch_.size < most_;
    };
    for_each_solution(puzzle, visit, options);
    return batch_.size < most_;
  }

  void add(const Solution& solution) {
    if (column_bytes(static_cast<int>(solution.size())) == 1) {
      append<std::int8_t>(solution);
    } else {
      append<std::int16_t>(solution);
    }
    if (batch_.size++ == 0) channel_.offer_early_end();
  }

  template <class Column>
  void append(const Solution& solution) {
    const std::size_t start = batch_.columns.size();
    batch_.columns.resize(start + solution.size() * sizeof(Column));
    char* to = batch_.columns.data() + start;
    for (const int column : solution) {
      const auto narrow = static_cast<Column>(column);
      std::memcpy(to, &narrow, sizeof narrow);
      to += sizeof narrow;
    }
  }

  Channel& channel_;
  bool unique_;
  std::size_t most_;
  Batch batch_;
};

bool list_fits(const Board& board, std::uint64_t bytes_each, Count skip, std::uint64_t limit,
               bool unique, const Options& options) {
  return fits_in_memory(board, {bytes_each, skip, limit, unique}, options);
}

// The boards of a batch as lists of rows. `rows[c]` is the row whose queen is in column c.
nb::list drawn_boards(std::size_t size, const nb::bytes& columns, const nb::list& rows) {
  const Py_ssize_t n = std::ssize(rows);
  nb::list boards;
  const auto* column = static_cast<const std::uint8_t*>(columns.data());
  for (std::size_t i = 0; i < size; ++i) {
    const nb::object board = nb::steal(PyList_New(n));
    if (!board.is_valid()) throw nb::python_error();
    for (Py_ssize_t row = 0; row < n; ++row) {
      PyList_SET_ITEM(board.ptr(), row, Py_NewRef(PyList_GET_ITEM(rows.ptr(), *column++)));
    }
    boards.append(board);
  }
  return boards;
}

}  // namespace

void bind_listing(nb::module_& module) {
  module.def("list_batch", [](const Board& board, bool unique, const std::optional<Solution>& after,
                              std::size_t most) {
    return make_job(
        [=](Channel& channel) { return BatchFiller(channel, unique, most).fill(board, after); });
  });
  module.def("fits_in_memory", as_job<Board, std::uint64_t, Count, std::uint64_t, bool>(list_fits));
  module.def("column_bytes", &column_bytes);
  module.def("empty_rows", &empty_rows_of);
  module.def("drawn_boards", &drawn_boards);
}

}  // namespace nqueens::python
