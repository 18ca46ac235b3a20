// Options that several commands share, each beside the function that reads it.
#pragma once

#include <optional>

#include "cli/command.hpp"
#include "core/simd/target.hpp"
#include "nqueens/engine.hpp"

namespace nqueens::cli {

inline constexpr Option threads_option{"-t,--threads", "T", "Threads (default: all available)"};

// 0 if not given. Also lifts TBB's process-wide limit, so that more threads than cores really run.
int read_threads(const Arguments& arguments);
void allow_threads(int threads);

inline constexpr Option simd_option{"--simd", "NAME", "Vector target: scalar, or one from 'info'"};
Simd read_simd(const Arguments& arguments);

inline constexpr Option timeout_option{"--timeout", "DURATION", "Give up after 90, 1.5s, 10m, 2h"};
std::optional<double> read_timeout(const Arguments& arguments);

inline constexpr Option engine_option{"--engine", "E", "auto (default), dfs or join"};
Engine read_engine(const Arguments& arguments);

inline constexpr Option output_option{"-o,--output", "FILE", "Write to a file"};

}  // namespace nqueens::cli
