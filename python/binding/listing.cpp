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
constexpr std::size_t most_rows_for_one_thread = 10;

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
  BatchFiller(Channel& channel, std::size_t most) : channel_(channel), most_(most) {}

  // The start of the list, or what follows `after`.
  PackedBatch fill(const Board& board, const ListJob& job, const std::optional<Solution>& after) {
    try {
      if (after) {
        add_after(board, job.unique, *after);
      } else {
        add(board, job, false);
      }
      batch_.is_last = batch_.size < most_;
    } catch (const Cancelled&) {
      batch_.is_last = false;  // what has been found is still the start of the list
    }
    return std::move(batch_);
  }

 private:
  void add_after(Board board, bool unique, const Solution& after) {
    // The first solution of a class is no later than its mirror image.
    for (int column = (board.size() + 1) / 2; unique && column < board.size(); ++column) {
      board.block({0, column});
    }
    const std::vector<int> rows = empty_rows_of(board);
    for (std::size_t kept = rows.size(); batch_.size < most_ && kept-- > 0;) {
      Board puzzle = board;
      for (const int row : std::span(rows).first(kept)) puzzle.place({row, after[row]});
      for (int column = 0; column <= after[rows[kept]]; ++column)
        puzzle.block({rows[kept], column});
      add(puzzle, {}, unique);
    }
  }

  // The library lists classes only on a plain board, so on a part of one they are picked out here.
  void add(const Board& puzzle, const ListJob& job, bool pick_classes) {
    Options options = channel_.options();
    if (empty_rows_of(puzzle).size() <= most_rows_for_one_thread) options.threads = 1;
    if (job.skip == 0) options.progress = {};  // it would describe this puzzle, not the whole list
    const auto keep = [&](const Batch& found, const std::string& /*encoded*/) {
      for (std::size_t i = 0; i < found.size && batch_.size < most_; ++i) {
        if (!pick_classes || is_first_of_class(found[i])) append(found[i]);
      }
      if (batch_.size > 0) channel_.offer_early_end();
      return batch_.size < most_;
    };
    for_each_batch(puzzle, job, {}, keep, options);
  }

  void append(std::span<const int> solution) {
    if (column_bytes(static_cast<int>(solution.size())) == 1) {
      append_as<std::int8_t>(solution);
    } else {
      append_as<std::int16_t>(solution);
    }
    ++batch_.size;
  }

  template <class Column>
  void append_as(std::span<const int> solution) {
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
  std::size_t most_;
  PackedBatch batch_;
};

std::unique_ptr<Job> batch_job(const Board& board, bool unique, Count skip, std::size_t most,
                               const std::optional<Solution>& after) {
  return make_job([=](Channel& channel) {
    return BatchFiller(channel, most).fill(board, {unique, skip, most}, after);
  });
}

bool list_fits(const Board& board, bool unique, Count skip, std::uint64_t limit,
               std::uint64_t bytes_each, const Options& options) {
  return fits_in_memory(board, {unique, skip, limit}, bytes_each, options);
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
  module.def("list_batch", &batch_job);
  module.def("fits_in_memory", as_job<Board, bool, Count, std::uint64_t, std::uint64_t>(list_fits));
  module.def("column_bytes", &column_bytes);
  module.def("empty_rows", &empty_rows_of);
  module.def("drawn_boards", &drawn_boards);
}

}  // namespace nqueens::python
