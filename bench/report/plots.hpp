// The charts of `nqueens bench`, each with its context as a caption.
#pragma once

#include "bench/report/chart.hpp"
#include "bench/report/report.hpp"

namespace nqueens::scaling {

// Speedup against threads, beside the ideal.
Chart chart_of(const ScalingReport& report);

// Throughput against time. There must be an interval.
Chart chart_of(const StressReport& report);

}  // namespace nqueens::scaling
