// The whole C++ library, except for reading and drawing boards, which is <nqueens/formats.hpp>.
// The C interface is in <nqueens/nqueens.h>.
//
// Any function may be called from any number of threads at once, also from inside the host's own
// oneTBB tasks, and needs no more than 64 KB of stack. The library has no global settings, prints
// nothing and installs no signal handler.
//
// A call runs its callbacks one at a time, on the caller's thread or on one that it started. No
// thread outlives a call. What a callback throws ends the call and passes to the caller. After any
// exception, the library is as usable as before.
#pragma once

// The rest is left out before C++20, or this one error would be buried under hundreds.
#if __cplusplus < 202002L
#error "nqueens needs C++20: compile with -std=c++20, or use the C interface in <nqueens/nqueens.h>"
#else

#include "nqueens/answers.hpp"
#include "nqueens/board.hpp"
#include "nqueens/config.h"
#include "nqueens/count.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/listing.hpp"
#include "nqueens/long_counts.hpp"
#include "nqueens/options.hpp"
#include "nqueens/room.hpp"
#include "nqueens/solve.hpp"
#include "nqueens/units.hpp"

namespace nqueens {

/// The version of the library that is linked, such as "2.0.0". The macros NQUEENS_VERSION_MAJOR,
/// NQUEENS_VERSION_MINOR and NQUEENS_VERSION_PATCH give that of the headers.
[[nodiscard]] NQUEENS_API const char* version() noexcept;

}  // namespace nqueens

#endif
