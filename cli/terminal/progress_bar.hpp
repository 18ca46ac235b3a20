// Progress on standard error: a bar that redraws itself on a terminal, and lines elsewhere.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include "nqueens/options.hpp"
#include "text/units.hpp"

namespace nqueens::cli {

enum class ShowProgress { on_terminal, always, never };

// Safe to use from any threads. It keeps its own time, so the clock runs during a long task.
class ProgressBar {
 public:
  // With on_terminal, it shows after a second.
  explicit ProgressBar(ShowProgress show);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  // With on_terminal, it also writes to a file or pipe once the work has taken this long.
  void log_after(double seconds);

  void update(std::string_view label, double fraction, std::optional<double> seconds_left = {});
  void update(const Progress& progress);

  // Every finished task is in a checkpoint. The bar shows how long ago that last held.
  void note_saved();

  // Takes the bar away until the next update. Call it before printing a result.
  void clear();

  // A message that does not collide with the bar.
  void say(std::string_view message);

 private:
  struct State {
    std::string label;
    double fraction = 0;
    std::optional<double> seconds_left = {};  // at the time of the update
    double rough_seconds_left = 0;            // for when that is not known yet
    std::uint64_t tasks_done = 0;
    std::uint64_t tasks = 0;
    double updated_at = 0;
  };

  [[nodiscard]] double seconds() const;
  void show(State state);
  void start_painter();
  void redraw_until(const std::stop_token& stop);
  [[nodiscard]] std::string outlook(const State& state, double now) const;
  void draw(const State& state);
  void erase();

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  ShowProgress show_;
  bool on_terminal_;
  std::mutex mutex_;
  std::optional<State> state_;
  std::optional<double> saved_at_;
  std::optional<double> next_draw_;  // nothing if it is never to be shown
  double least_log_interval_ = 1;
  bool visible_ = false;
  bool has_tried_painter_ = false;
  std::jthread painter_;
};

}  // namespace nqueens::cli
