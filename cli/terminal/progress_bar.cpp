#include "cli/terminal/progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <system_error>

#include "cli/terminal/output.hpp"

namespace nqueens::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval{200};
constexpr std::size_t bar_width = 24;

std::size_t terminal_width() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string whole_duration(double seconds) {
  return seconds < 59.5 ? fmt::format("{:.0f} s", seconds) : format_duration(seconds);
}

}  // namespace

ProgressBar::ProgressBar(ShowProgress show)
    : on_terminal_(can_redraw_messages()),
      forced_(show == ShowProgress::always),
      shown_(forced_ || (::isatty(STDERR_FILENO) != 0 && show != ShowProgress::never)),
      next_draw_(forced_ ? 0 : 1) {
  if (shown_) {
    try {
      painter_ = std::jthread([this](const std::stop_token& stop) { redraw_until(stop); });
    } catch (const std::system_error&) {
      return;  // at the limit on threads; update() draws instead
    }
  }
}

ProgressBar::~ProgressBar() { clear(); }

void ProgressBar::update(std::string_view label, double fraction,
                         std::optional<double> seconds_left) {
  const std::scoped_lock lock(mutex_);
  // A log gets the start and the end, however short the work.
  const bool at_once = forced_ && (!state_ || (fraction >= 1 && state_->fraction < 1));
  if (seconds_left) *seconds_left += seconds();
  state_ = State{std::string(label), std::clamp(fraction, 0.0, 1.0), seconds_left};
  if (at_once || (shown_ && !painter_.joinable() && seconds() >= next_draw_)) draw(*state_);
}

void ProgressBar::clear() {
  const std::scoped_lock lock(mutex_);
  state_.reset();
  erase();
}

void ProgressBar::say(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  erase();
  cli::say(message);
}

double ProgressBar::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void ProgressBar::redraw_until(const std::stop_token& stop) {
  std::condition_variable_any sleeper;
  std::unique_lock lock(mutex_);
  while (!sleeper.wait_for(lock, stop, redraw_interval, [&] { return stop.stop_requested(); })) {
    if (state_ && seconds() >= next_draw_) draw(*state_);
  }
}

void ProgressBar::draw(const State& state) {
  const double now = seconds();
  std::string figures =
      fmt::format("{:5.1f}%  {}", std::floor(state.fraction * 1000) / 10, whole_duration(now));
  if (state.ends_at && state.fraction < 1) {
    figures += fmt::format(", about {} left", whole_duration(std::max(*state.ends_at - now, 1.0)));
  }
  if (!on_terminal_) {
    std::fputs(fmt::format("{} {}\n", state.label, figures).c_str(), stderr);
    next_draw_ = now + std::clamp(now / 10, 1.0, 600.0);  // days of progress must not flood a log
    return;
  }
  const std::string filled(static_cast<std::size_t>(state.fraction * bar_width), '#');
  std::string line = fmt::format("{} [{:.<{}}] {}", state.label, filled, bar_width, figures);
  const std::size_t width = terminal_width() - 1;  // a line that wraps cannot be redrawn
  if (line.size() > width) line = fmt::format("{} {}", state.label, figures).substr(0, width);
  std::fputs(fmt::format("\r{}\x1b[K", line).c_str(), stderr);
  visible_ = true;
}

void ProgressBar::erase() {
  if (visible_) std::fputs("\r\x1b[K", stderr);
  visible_ = false;
}

}  // namespace nqueens::cli
