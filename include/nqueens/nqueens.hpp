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

#include "nqueens/version.hpp"

// Before C++20, the one error from version.hpp would be buried under hundreds from these headers.
#if __cplusplus >= 202002L
#include "nqueens/answers.hpp"
#include "nqueens/board.hpp"
#include "nqueens/count.hpp"
#include "nqueens/counting.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/listing.hpp"
#include "nqueens/long_counts.hpp"
#include "nqueens/options.hpp"
#include "nqueens/roll_call.hpp"
#include "nqueens/room.hpp"
#include "nqueens/solutions.hpp"
#include "nqueens/solve.hpp"
#include "nqueens/units.hpp"
#endif
