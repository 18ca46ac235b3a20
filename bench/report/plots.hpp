// The charts of `nqueens bench`. Each is titled by the machine, and has its facts as a caption.
#pragma once

#include <string>
#include <vector>

#include "bench/report/chart/chart.hpp"
#include "bench/report/report.hpp"

namespace nqueens::scaling {

// These three need rows.
Chart speedup_chart(const ScalingReport& report);
Chart efficiency_chart(const ScalingReport& report);
Chart lost_time_chart(const ScalingReport& report);

// The report must have a timeline.
Chart timeline_chart(const ScalingReport& report);

// A bar whose error bar spans the samples.
Lane score_lane(const std::string& label, const Score& score, Colour colour);

// Lanes of one span each, with an axis from 0 that holds them.
Chart bar_chart(std::string title, std::string axis_label, std::vector<Lane> lanes);

// For --svg: the speedup, or the scores of a report that has no rows.
Chart chart_of(const ScalingReport& report);

// Throughput against time. There must be an interval.
Chart chart_of(const StressReport& report);

}  // namespace nqueens::scaling
