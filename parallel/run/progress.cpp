#include "parallel/run/progress.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace nqueens {
namespace {

constexpr double seconds_between_reports = 0.1;
constexpr double seconds_in_a_period = 2;
constexpr std::size_t periods_remembered = 5;

double part_done(const Workload& all, const Workload& done) {
  if (done.tasks == all.tasks) return 1;
  constexpr double nearly_all = 1 - 1e-9;  // the last tasks may cost too little to show in the sum
  return all.cost > 0 ? std::min(done.cost / all.cost, nearly_all) : 0;
}

}  // namespace

std::string to_string(Stage stage) {
  constexpr std::array names{"counting", "symmetric", "verifying", "estimating",
                             "sampling", "searching", "listing"};
  return names.at(static_cast<std::size_t>(stage));
}

void Pace::add(double now, TimeSpent time) {
  all_ += time;
  period_ += time;
  // A pause hits one task on each thread, so with this many tasks in each it spoils two periods at
  // most.
  if (++tasks_in_period_ < threads_ || now - period_start_ < seconds_in_a_period) return;
  if (period_.cpu_seconds <= 0) return;
  if (slowdowns_.empty()) slowdowns_.push_back(1);  // outvotes a pause in the very first period
  if (slowdowns_.size() == periods_remembered) slowdowns_.erase(slowdowns_.begin());
  slowdowns_.push_back(period_.seconds / period_.cpu_seconds);
  period_ = {};
  tasks_in_period_ = 0;
  period_start_ = now;
}

double Pace::share_needed_again() const {
  if (slowdowns_.empty()) return 1;
  std::vector<double> sorted = slowdowns_;
  std::ranges::sort(sorted);
  return sorted[(sorted.size() - 1) / 2] * all_.cpu_seconds / all_.seconds;
}

void Reporter::begin(Stage stage, double until, Workload all, Workload done, int threads) {
  from_ = until_;
  until_ = std::max(until, from_);
  all_ = all;
  done_ = done;
  now_.threads = threads;
  const double part = all.tasks == 0 ? 0 : part_done(all, done);
  if (!has_begun_ || stage != now_.stage) {
    has_begun_ = true;
    has_ended_ = false;
    now_.stage = stage;
    next_report_ = 0;
    stage_start_ = clock_.seconds();
    fraction_at_stage_start_ = std::lerp(from_, until_, part);
    pace_ = Pace(threads);
  } else {
    fraction_at_stage_start_ += part * (until_ - from_);  // an earlier run's work sets no pace
  }
  reach(part);
}

void Reporter::finish_task(double cost, TimeSpent time) {
  done_.add(cost);
  reach(part_done(all_, done_), time);
}

void Reporter::skip_task(double cost) {
  const double before = part_done(all_, done_);
  done_.add(cost);
  fraction_at_stage_start_ += (part_done(all_, done_) - before) * (until_ - from_);
  reach(part_done(all_, done_));
}

void Reporter::reach(double part, TimeSpent time) {
  if (sink_ && time.seconds > 0) pace_.add(clock_.seconds(), time);
  move_to(std::lerp(from_, until_, std::clamp(part, 0.0, 1.0)));
}

void Reporter::finish() { move_to(1); }

void Reporter::move_to(double fraction) {
  now_.fraction = std::max(now_.fraction, fraction);
  if (!sink_ || has_ended_) return;
  now_.seconds = clock_.seconds();
  has_ended_ = now_.fraction == 1;
  if (!has_ended_ && now_.seconds < next_report_) return;
  next_report_ = now_.seconds + seconds_between_reports;
  now_.tasks = all_.tasks;
  now_.tasks_done = done_.tasks;
  now_.seconds_left = seconds_left();
  // The ranges that are still to come are taken to be like this one.
  const double ranges_left =
      until_ > now_.fraction ? (1 - now_.fraction) / (until_ - now_.fraction) : 1;
  now_.rough_seconds_left = std::max(all_.cost - done_.cost, 0.0) / now_.threads * ranges_left;
  sink_(now_);
}

std::optional<double> Reporter::seconds_left() const {
  if (now_.stage == Stage::searching || now_.stage == Stage::estimating) return std::nullopt;
  if (has_ended_) return 0;
  const double advance = now_.fraction - fraction_at_stage_start_;
  if (advance <= 0) return std::nullopt;
  const double seconds = (now_.seconds - stage_start_) * pace_.share_needed_again();
  return seconds * (1 - now_.fraction) / advance;
}

}  // namespace nqueens
