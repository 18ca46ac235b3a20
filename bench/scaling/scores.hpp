// Two figures that rank any machines: a score on one thread, and one on all.
//
// No whole count suits both a laptop and 1,000 threads. So a score takes a few tasks from a large
// count, and hands them out round and round for a fixed time. One run through them is a
// pass. The clock starts when the threads are well under way, and stops a whole number of passes
// later, at the same place in the pass and with every thread still busy. Neither the start, nor an
// idle tail, nor the sizes of the tasks can then enter the score.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/scaling/measure.hpp"

namespace nqueens::scaling {

inline constexpr double default_score_seconds = 3;  // for one sample
inline constexpr double seconds_in_a_day = 86400;

// Saved scores are ranked by this name. To change anything else here, give it a new name.
struct ScoreWorkload {
  std::string name;
  WorkloadName board;

  // The tasks are first, first + step, and so on in the board's plan, one for each value.
  TaskId first;
  TaskId step;
  std::vector<std::uint64_t> values;  // the results that those tasks must give

  double passes_in_a_count;  // this many passes are as much work as the whole board
  double reference_score;    // on one thread of the CPU that reference_seconds() describes
};

const ScoreWorkload& score_workload(Engine engine);

// Hands out the tasks of one sample. A pass is timed from the moment when a task is handed out to
// the moment when the same task is handed out again.
class PassClock {
 public:
  PassClock(const ScoreWorkload& workload, int threads, double seconds)
      : workload_(workload), threads_(threads), seconds_(seconds) {}

  // The task for a thread that comes free `now`, or nothing once the score is known.
  std::optional<TaskId> next(double now);

  [[nodiscard]] double score() const { return score_; }

 private:
  const ScoreWorkload& workload_;
  std::uint64_t threads_;
  double seconds_;
  std::uint64_t issued_ = 0;
  std::uint64_t first_timed_ = 0;  // zero until the clock starts
  double start_ = 0;
  double score_ = 0;
};

// How many times a day the machine would count the workload's board.
struct Score {
  double value = 0;  // the median of the samples
  std::vector<double> samples;
  int threads = 1;  // the fewest that ran in any sample
};

struct Scores {
  std::string workload;
  int n = 0;
  Score one_thread;
  Score all_threads;
  double cpu_share = 1;  // as in Sample
  bool complete = true;
};

struct ScoreSchedule {
  int threads;
  double seconds;  // one sample takes at least this long
  Rounds rounds;
};

// `board` is the one that `workload` names. Each round takes one sample of each score. After a stop
// request this returns the finished rounds, or nothing if there are none. Throws VerificationError
// at the first wrong answer.
std::optional<Scores> measure_scores(const ScoreWorkload& workload, const Workload& board,
                                     const ScoreSchedule& schedule, const RunControl& control,
                                     const ReportProgress& progress);

// The seconds that a whole count would take at this score.
inline double seconds_at(double score) { return seconds_in_a_day / score; }

}  // namespace nqueens::scaling
