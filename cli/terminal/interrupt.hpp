// Turns SIGINT, SIGTERM and --timeout into a stop request. Only one may exist at a time.
#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <stop_token>
#include <string_view>
#include <thread>

namespace nqueens::cli {

class Interrupt {
 public:
  enum class OnSignal {
    request_stop,  // the command has something to save or report
    exit,          // it has not, and may be blocked in a write
  };

  explicit Interrupt(std::optional<double> timeout_seconds,
                     OnSignal on_signal = OnSignal::request_stop);
  ~Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

  // After a stop: 130, 143 or exit_incomplete, and "interrupted", "terminated" or "timed out".
  [[nodiscard]] int exit_status() const;
  [[nodiscard]] std::string_view cause() const;

 private:
  void watch(std::optional<double> timeout_seconds, OnSignal on_signal);

  std::stop_source source_;
  std::atomic<int> signal_{0};
  std::array<int, 2> pipe_{};
  std::thread watcher_;
};

}  // namespace nqueens::cli
