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
  // With ShowProgress::on_terminal, it appears after a second.
  explicit ProgressBar(ShowProgress show);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  // Makes it write lines to a file or pipe too, once the work has taken this long. This changes
  // nothing if the user has chosen --progress or --no-progress.
  void log_after(double seconds);

  void update(std::string_view label, double fraction, std::optional<double> seconds_left = {});
  void update(const Progress& progress);

  // Call this when the finished tasks have been saved. The bar shows "saved 3 s ago".
  void note_saved();

  // Takes the bar away until the next update. Call it before printing a result.
  void clear();

  // A message that does not collide with the bar.
  void say(std::string_view message);

 private:
  [[nodiscard]] double seconds() const;
  void show(std::string_view label, const Progress& progress);
  void start_painter();
  void redraw_until(const std::stop_token& stop);
  [[nodiscard]] std::string outlook(const Progress& state, double now) const;
  void draw(const Progress& state);
  void erase();

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  ShowProgress show_;
  bool on_terminal_;
  std::mutex mutex_;
  std::string label_;
  std::optional<Progress> state_;  // nothing while the bar is cleared
  double updated_at_ = 0;          // this time and the next two are in seconds()
  std::optional<double> saved_at_;
  std::optional<double> next_draw_;  // nothing if it is never to be shown
  double least_log_interval_ = 1;
  bool visible_ = false;
  bool has_tried_painter_ = false;
  std::jthread painter_;
};

}  // namespace nqueens::cli
