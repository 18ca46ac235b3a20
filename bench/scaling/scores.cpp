#include "bench/scaling/scores.hpp"

#include <algorithm>

#include "bench/scaling/statistics.hpp"

namespace nqueens::scaling {

std::optional<TaskId> PassClock::next(double now) {
  if (score_ > 0) return std::nullopt;
  const std::uint64_t pass = workload_.values.size();
  if (first_timed_ == 0) {
    // By then each thread has touched its memory, and the threads have fallen out of step.
    if (issued_ >= 3 * threads_ && now >= seconds_ / 10) {
      first_timed_ = issued_;
      start_ = now;
    }
  } else if ((issued_ - first_timed_) % pass == 0 && now - start_ >= seconds_) {
    const std::uint64_t passes = (issued_ - first_timed_) / pass;
    score_ = seconds_in_a_day * static_cast<double>(passes) / workload_.passes_in_a_count /
             (now - start_);
    return std::nullopt;
  }
  return workload_.first + workload_.step * static_cast<TaskId>(issued_++ % pass);
}

// The tasks last tens of milliseconds. Shorter ones would make 1,000 threads meet at the queue, and
// longer ones would blur the ends of a sample. A pass takes under a second, so that a slow CPU
// still finishes one within a sample.
//
// The join's tasks are spread evenly over the smallest count that has the plan, and the large
// tables, of the counts that people wait for. Of the 127 such samples, this is one whose time and
// mix of layers were closest to the whole count's. The tasks of dfs differ too much in size to be
// sampled evenly, so eight of middling size were chosen, and their share of the count was timed on
// an AMD Zen 5.
const ScoreWorkload& score_workload(Engine engine) {
  static const ScoreWorkload dfs{
      "dfs-score-1",
      {Engine::dfs, 20, 1},
      2194,
      7,
      {993188, 910664, 334920, 759560, 1436096, 1648044, 1680784, 1261388},
      2400,
      200};
  static const ScoreWorkload join{
      "join-score-1",
      {Engine::join, 22, 2},
      122,
      127,
      {77618,      188895152,  81077524,  178110782, 4947472824, 3496097298, 47915306,  1990516686,
       1523959212, 1601273684, 13263524,  468896760, 478966948,  643169392,  488261360, 268953096,
       369865956,  318453552,  225937924, 198898560, 148866582,  110424396,  105460624, 96375012,
       46756148,   51035858,   39088352,  41144932,  38708904,   30469530,   43753140,  18679080,
       20396278,   6771714,    9152318,   1843520},
      127,
      1150};
  return engine == Engine::dfs ? dfs : join;
}

std::optional<Scores> measure_scores(const ScoreWorkload& workload, const Workload& board,
                                     const ScoreSchedule& schedule, const RunControl& control,
                                     const ReportProgress& progress) {
  const std::vector<int> counts = limited_to({1, schedule.threads}, schedule.threads);
  std::vector<std::vector<double>> samples(counts.size());
  std::vector<double> cpu_shares;
  int threads_ran = schedule.threads;
  double taken = 0;
  const auto take_sample = [&](int threads) {
    Team team(board, threads, control);
    PassClock clock(workload, threads, schedule.seconds);
    const auto check = [&](const TaskResult& result) {
      const Count value = workload.values.at((result.task - workload.first) / workload.step);
      board.check(result, value);
      const double part = std::min(team.elapsed_seconds() / schedule.seconds / 1.1, 1.0);
      progress((taken + part) / schedule.rounds.most / static_cast<double>(counts.size()));
    };
    const Sample run = team.run([&] { return clock.next(team.elapsed_seconds()); }, check);
    ++taken;
    if (threads > 1) threads_ran = std::min(threads_ran, run.threads_ran);
    cpu_shares.push_back(run.cpu_share());
    return clock.score();
  };
  const bool complete = run_rounds(schedule.rounds, [&](int round) {
    std::vector<double> scores(counts.size());
    for (const std::size_t i : round_order(counts.size(), round))
      scores[i] = take_sample(counts[i]);
    for (std::size_t i = 0; i < counts.size(); ++i) samples[i].push_back(scores[i]);
  });
  if (samples.front().empty()) return std::nullopt;
  return Scores{.workload = workload.name,
                .n = workload.board.n,
                .threads = threads_ran,
                .one_thread = {median(samples.front()), samples.front()},
                .all_threads = {median(samples.back()), samples.back()},
                .cpu_share = median(cpu_shares),
                .complete = complete};
}

}  // namespace nqueens::scaling
