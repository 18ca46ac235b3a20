// The parts of nqueens._native. _native.pyi gives their signatures. The package checks that each
// argument fits its C++ type, and the library checks the rest.
#pragma once

#include "python/binding/job.hpp"

namespace nqueens::python {

void bind_boards(nb::module_& module);
void bind_listing(nb::module_& module);

}  // namespace nqueens::python
