#include "bench/scaling/scores.hpp"

#include <algorithm>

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
// The join's score takes every 127th task of n = 22, which is the smallest board with the same plan
// and the same large tables as a long count. Of the 127 possible first tasks, 122 gave a time and a
// mix of layers that were among the closest to the whole count's. The tasks of dfs differ too much
// in size to be sampled evenly, so eight of middling size were chosen, and their share of the count
// was timed on an AMD Zen 5.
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
  // On a machine with one thread, one series of samples gives both scores.
  std::vector<Score> scores{{.samples = {}, .threads = 1}};
  if (schedule.threads > 1) scores.push_back({.samples = {}, .threads = schedule.threads});
  const double all_samples = schedule.rounds.most * static_cast<double>(scores.size());
  std::vector<double> cpu_shares;  // one for each sample so far
  const auto take_sample = [&](std::size_t which) {
    const int threads = which == 0 ? 1 : schedule.threads;
    PassClock clock(workload, threads, schedule.seconds);
    const auto next = [&](double now) { return clock.next(now); };
    const auto check = [&](const TaskResult& result, double now) {
      board.check(result, workload.values.at((result.task - workload.first) / workload.step));
      const double part = std::min(now / schedule.seconds / 1.1, 1.0);  // a tenth is untimed
      progress((static_cast<double>(cpu_shares.size()) + part) / all_samples);
    };
    const Sample run = run_team(board, threads, control, next, check);
    scores[which].threads = std::min(scores[which].threads, run.threads_ran);
    cpu_shares.push_back(run.cpu_share());
    return clock.score();
  };
  const bool complete = run_rounds(schedule.rounds, [&](int round) {
    // The samples are kept only once the whole round has finished.
    std::vector<double> samples(scores.size());
    for (const std::size_t i : round_order(scores.size(), round)) samples[i] = take_sample(i);
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i].samples.push_back(samples[i]);
  });
  if (scores.front().samples.empty()) return std::nullopt;
  for (Score& score : scores) score.value = median(score.samples);
  return Scores{.workload = workload.name,
                .n = workload.board.n,
                .one_thread = scores.front(),
                .all_threads = scores.back(),
                .cpu_share = median(cpu_shares),
                .complete = complete};
}

}  // namespace nqueens::scaling
