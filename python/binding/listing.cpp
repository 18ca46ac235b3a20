// Listing in batches, with nothing running in between.
//
// The library pushes solutions at a visitor, and Python pulls them. A thread blocked in the visitor
// would bridge the two, but an idle iterator would then keep cores from other calls, and die in a
// fork. So each batch is a search of its own, which begins after the last solution of the batch
// before.
#include <array>

#include "python/binding/module.hpp"

namespace nqueens::python {
namespace {

// Consecutive solutions of the list, in the layout of a NumPy array.
template <class Column>
struct PackedBatch {
  std::size_t size = 0;
  std::vector<Column> columns;
  bool is_last = false;

  friend nb::object to_python(const PackedBatch& batch) {
    const nb::bytes bytes(batch.columns.data(), batch.columns.size() * sizeof(Column));
    return nb::make_tuple(batch.size, bytes, batch.is_last);
  }
};

template <class Column>
std::unique_ptr<Job> batch_job(const Board& board, bool unique, Count skip, std::uint64_t limit,
                               const std::optional<Solution>& after) {
  return make_job([=](Channel& channel) {
    Options options = channel.options();
    if (skip == 0) options.progress = {};  // it would describe this batch, not the whole list
    PackedBatch<Column> batch;
    const auto keep = [&](const Batch& found, const std::string& /*encoded*/) {
      batch.columns.insert(batch.columns.end(), found.columns.begin(), found.columns.end());
      batch.size += found.size;
      channel.offer_early_end();
      return true;
    };
    try {
      for_each_batch(board, {unique, skip, limit, after}, {}, keep, options);
      batch.is_last = batch.size < limit;
    } catch (const Cancelled&) {
      batch.is_last = false;  // the next batch goes on from what has been found
    }
    return batch;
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

// The __next__ of nqueens.Solutions, whose other methods are in _listing.py. `self._state[0]`
// iterates over the solutions that are ready. When it is used up, `self._refill(state)` replaces
// the state, or raises StopIteration.
//
// Python may run a signal handler between any two bytecodes. If __next__ were Python code, Ctrl-C
// could come after it had taken a solution and before it had returned it, and that solution would
// be lost. Here, all the Python code runs before the solution is taken.
//
// This uses Python's C API and not nanobind, because it calls Python code. Before 3.14, Python may
// end a daemon thread inside such a call by unwinding its stack, which nanobind's frames forbid.
PyObject* next_ready_solution(PyObject* self) {
  static PyObject* const state_name = PyUnicode_InternFromString("_state");
  while (PyObject* const state = PyObject_GetAttr(self, state_name)) {
    PyObject* const solution = PyIter_Next(PyTuple_GET_ITEM(state, 0));
    if (solution == nullptr && PyErr_Occurred() == nullptr) {
      Py_XDECREF(PyObject_CallMethod(self, "_refill", "(O)", state));
    }
    Py_DECREF(state);
    if (solution != nullptr || PyErr_Occurred() != nullptr) return solution;
  }
  return nullptr;
}

nb::object make_iterator_type() {
  std::array slots{PyType_Slot{Py_tp_iternext, reinterpret_cast<void*>(next_ready_solution)},
                   PyType_Slot{0, nullptr}};
  PyType_Spec spec{"nqueens._native.RefilledIterator", sizeof(PyObject), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots.data()};
  PyObject* const type = PyType_FromSpec(&spec);
  if (type == nullptr) throw nb::python_error();
  return nb::steal(type);
}

}  // namespace

void bind_listing(nb::module_& module) {
  module.def("list_as_int8", &batch_job<std::int8_t>);
  module.def("list_as_int16", &batch_job<std::int16_t>);
  module.def("fits_in_memory", as_job<Board, bool, Count, std::uint64_t, std::uint64_t>(list_fits));
  module.def("drawn_boards", &drawn_boards);
  module.attr("RefilledIterator") = make_iterator_type();
}

}  // namespace nqueens::python
