// The library's version, and the version of C++ that it needs.
#pragma once

#if __cplusplus < 202002L
#error "nqueens needs C++20: compile with -std=c++20, or use the C interface in <nqueens/nqueens.h>"
#endif

#include "nqueens/export.h"
#include "nqueens/version.h"

namespace nqueens {

/// The version of the library that is linked, such as "2.0.0". The macros NQUEENS_VERSION_MAJOR,
/// NQUEENS_VERSION_MINOR and NQUEENS_VERSION_PATCH give that of the headers.
[[nodiscard]] NQUEENS_API const char* version() noexcept;

}  // namespace nqueens
