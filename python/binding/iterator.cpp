// The __next__ of nqueens.Solutions, whose other methods are in _listing.py.
//
// Python may run a signal handler between any two bytecodes. If __next__ were Python code, Ctrl-C
// could come after it had taken a solution and before it had returned it, and that solution would
// be lost. Here, all the Python code runs before the solution is taken.
//
// This uses Python's C API and not nanobind, because it calls Python code. Before 3.14, Python may
// end a daemon thread inside such a call by unwinding its stack, which nanobind's frames forbid.
#include <array>

#include "python/binding/module.hpp"

namespace nqueens::python {
namespace {

// `self._state[0]` iterates over the solutions that are ready. When it is used up,
// `self._refill(state)` replaces the state, or raises StopIteration.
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

}  // namespace

void bind_iterator(nb::module_& module) {
  std::array slots{PyType_Slot{Py_tp_iternext, reinterpret_cast<void*>(next_ready_solution)},
                   PyType_Slot{0, nullptr}};
  PyType_Spec spec{"nqueens._native.RefilledIterator", sizeof(PyObject), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots.data()};
  PyObject* const type = PyType_FromSpec(&spec);
  if (type == nullptr) throw nb::python_error();
  module.attr("RefilledIterator") = nb::steal(type);
}

}  // namespace nqueens::python
