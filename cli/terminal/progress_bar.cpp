#include "cli/terminal/progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "cli/terminal/calendar.hpp"
#include "cli/terminal/output.hpp"

namespace nqueens::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval{200};
constexpr std::size_t widest_gauge = 24;
constexpr std::size_t narrowest_gauge = 8;

// The lines of a log come further and further apart, so that a week of them stays readable.
constexpr double longest_log_interval = 1800;

// Whether standard error is a terminal that can erase a line.
bool can_redraw_messages() {
  const char* const terminal = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::size_t terminal_width() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string whole_duration(double seconds) {
  return seconds < 59.5 ? fmt::format("{:.0f} s", seconds) : format_duration(seconds);
}

// "[####......] ", or nothing if there is too little room.
std::string gauge(double fraction, std::size_t room) {
  constexpr std::size_t frame = 3;
  if (room < narrowest_gauge + frame) return "";
  const std::size_t width = std::min(room - frame, widest_gauge);
  const std::string filled(static_cast<std::size_t>(fraction * static_cast<double>(width)), '#');
  return fmt::format("[{:.<{}}] ", filled, width);
}

}  // namespace

ProgressBar::ProgressBar(ShowProgress show) : show_(show), on_terminal_(can_redraw_messages()) {
  if (show == ShowProgress::always) next_draw_ = 0;
  if (show == ShowProgress::on_terminal && ::isatty(STDERR_FILENO) != 0) next_draw_ = 1;
}

ProgressBar::~ProgressBar() { clear(); }

void ProgressBar::log_after(double seconds) {
  const std::scoped_lock lock(mutex_);
  if (show_ != ShowProgress::on_terminal || next_draw_) return;
  next_draw_ = least_log_interval_ = seconds;
}

void ProgressBar::update(std::string_view label, double fraction,
                         std::optional<double> seconds_left) {
  show(label, {.fraction = fraction, .seconds_left = seconds_left});
}

void ProgressBar::update(const Progress& progress) {
  show(fmt::format("{} {}", to_string(progress.stage), progress.n), progress);
}

void ProgressBar::show(std::string_view label, const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  if (!next_draw_) return;
  const bool starts_or_ends = !state_ || (progress.fraction >= 1 && state_->fraction < 1);
  label_ = label;
  state_ = progress;
  state_->fraction = std::clamp(progress.fraction, 0.0, 1.0);
  updated_at_ = seconds();
  start_painter();
  // --progress shows the start and the end, however short the work.
  const bool at_once = show_ == ShowProgress::always && starts_or_ends;
  if (at_once || (!painter_.joinable() && updated_at_ >= *next_draw_)) draw(*state_);
}

void ProgressBar::note_saved() {
  const std::scoped_lock lock(mutex_);
  saved_at_ = seconds();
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

void ProgressBar::start_painter() {
  if (std::exchange(has_tried_painter_, true)) return;
  try {
    painter_ = std::jthread([this](const std::stop_token& stop) { redraw_until(stop); });
  } catch (const std::system_error&) {
    return;  // at the limit on threads, each update draws instead
  }
}

void ProgressBar::redraw_until(const std::stop_token& stop) {
  std::condition_variable_any sleeper;
  std::unique_lock lock(mutex_);
  while (!sleeper.wait_for(lock, stop, redraw_interval, [&] { return stop.stop_requested(); })) {
    if (state_ && seconds() >= *next_draw_) draw(*state_);
  }
}

// "about 5.2 days left, until 2027-01-05 14:30, saved 3 s ago", or as much of it as is known.
std::string ProgressBar::outlook(const Progress& state, double now) const {
  std::string text;
  if (state.fraction < 1 && (state.seconds_left || state.rough_seconds_left > 0)) {
    const double counted_down = state.seconds_left.value_or(0) - (now - updated_at_);
    const double left = std::max(state.seconds_left ? counted_down : state.rough_seconds_left, 1.0);
    text = fmt::format("{} {} left, until {}", state.seconds_left ? "about" : "very roughly",
                       whole_duration(left), format_time_after(left));
  }
  if (!saved_at_) return text;
  return fmt::format("{}{}saved {} ago", text, text.empty() ? "" : ", ",
                     whole_duration(now - *saved_at_));
}

void ProgressBar::draw(const Progress& state) {
  const double now = seconds();
  std::string figures =
      fmt::format("{:5.1f}%  {}", std::floor(state.fraction * 1000) / 10, whole_duration(now));
  if (state.tasks > 0) figures += fmt::format(", {}/{} tasks", state.tasks_done, state.tasks);
  std::string second_line = outlook(state, now);
  const std::size_t width = on_terminal_ ? terminal_width() - 1 : 0;  // a line must not wrap
  const auto room = [&] { return width - std::min(width, label_.size() + 1 + figures.size()); };
  // The outlook joins the first line in a log, and on a terminal that is wide enough.
  const bool has_one_line = !on_terminal_ || room() > second_line.size() + 2 * narrowest_gauge;
  if (has_one_line && !second_line.empty()) figures += ", " + std::exchange(second_line, "");
  const std::string line = label_ + ' ' + gauge(state.fraction, room()) + figures;
  if (!on_terminal_) {
    std::fputs((line + '\n').c_str(), stderr);
    next_draw_ = now + std::max(std::min(now / 10, longest_log_interval), least_log_interval_);
    return;
  }
  // The cursor ends on the first line, so that erasing need not know how many there are.
  std::string text = '\r' + line.substr(0, width) + "\x1b[K";
  text += second_line.empty() ? "\x1b[J" : '\n' + second_line.substr(0, width) + "\x1b[K\x1b[A\r";
  std::fputs(text.c_str(), stderr);
  visible_ = true;
}

void ProgressBar::erase() {
  if (visible_) std::fputs("\r\x1b[J", stderr);
  visible_ = false;
}

}  // namespace nqueens::cli
