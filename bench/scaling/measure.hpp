// Timing one workload on several thread counts.
#pragma once

#include <functional>
#include <vector>

#include "bench/scaling/schedule.hpp"
#include "bench/scaling/team.hpp"
#include "bench/scaling/timeline.hpp"

namespace nqueens::scaling {

// Runs every task once and checks the total. Throws VerificationError or Cancelled.
Sample timed_count(const Workload& workload, int threads, const RunControl& control,
                   const ResultSink& observe = {});

struct Series {
  int threads;
  std::vector<Sample> samples;  // in the order taken
};

struct Schedule {
  std::vector<int> thread_counts;  // rising
  Rounds rounds;
  Capacity capacity;  // only for the progress and the forecast
};

// Gets the fraction done, after every task. Never called concurrently.
using ReportProgress = std::function<void(double)>;

// Gets the seconds that the rounds should take, once the untimed run has set the pace.
using Forecast = std::function<void(double)>;

struct Scaling {
  std::vector<Series> series;  // empty if no round finished
  Timeline timeline;           // of the median run on the most threads
  bool complete = true;
};

// An untimed run on the most threads, then rounds of every count in a changing order. After a stop
// request this returns the finished rounds. Throws VerificationError at a wrong answer.
Scaling measure_scaling(const Workload& workload, const Schedule& schedule,
                        const RunControl& control, const ReportProgress& progress,
                        const Forecast& forecast = {});

}  // namespace nqueens::scaling
