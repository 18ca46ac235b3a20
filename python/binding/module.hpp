// The parts of nqueens._native. The package checks each argument before it calls them, and
// _native.pyi gives their signatures.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "python/binding/job.hpp"

namespace nqueens::python {

void bind_answers(nb::module_& module);
void bind_boards(nb::module_& module);
void bind_iterator(nb::module_& module);
void bind_listing(nb::module_& module);
void bind_long_counts(nb::module_& module);

}  // namespace nqueens::python
