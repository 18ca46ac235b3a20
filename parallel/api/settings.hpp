// From the public options to the settings that the library works with.
#pragma once

#include <string_view>

#include "nqueens/long_counts.hpp"
#include "parallel/count/counting.hpp"

namespace nqueens {

// The target of that name, or the best if it is empty or "auto". If the best is scalar code,
// `notice` hears why.
Simd choose_simd(std::string_view name, const NoticeSink& notice);

// These refer to the options' callbacks, so the options must outlive the results. They throw
// std::invalid_argument. The first leaves out progress, which needs the board's size.
CountSettings settings_for(const WorkOptions& options);
ProgressSink progress_for(const WorkOptions& options, int n);
CountSettings settings_for(const CountOptions& options, int n);

}  // namespace nqueens
