// Progress on standard error: a bar that redraws itself on a terminal, and lines elsewhere.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include "bench/report/text/units.hpp"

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

  void update(std::string_view label, double fraction, std::optional<double> seconds_left = {});

  // Takes the bar away until the next update. Call it before printing a result.
  void clear();

  // A message that does not collide with the bar.
  void say(std::string_view message);

 private:
  struct State {
    std::string label;
    double fraction;
    std::optional<double> ends_at;  // in seconds since the start
  };

  [[nodiscard]] double seconds() const;
  void redraw_until(const std::stop_token& stop);
  void draw(const State& state);
  void erase();

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool on_terminal_;
  bool forced_;
  bool shown_;
  std::mutex mutex_;
  std::optional<State> state_;
  double next_draw_;
  bool visible_ = false;
  std::jthread painter_;
};

}  // namespace nqueens::cli
