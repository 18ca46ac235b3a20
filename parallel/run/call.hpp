// One call of the library: its options, checked once, and its progress and notices. Every public
// function makes one and passes it down. So a job of many counts, such as count_by_square, has one
// progress from 0 to 1, and gives each notice once.
#pragma once

#include <set>
#include <string>

#include "core/simd/target.hpp"
#include "nqueens/options.hpp"
#include "parallel/run/progress.hpp"

namespace nqueens {

// For one thread at a time.
class Call {
 public:
  // `n` is the board's size. The options must outlive the call. Throws std::invalid_argument for a
  // number of threads, an engine or a vector target that does not exist.
  Call(const Options& options, int n);
  Call(Options&&, int) = delete;
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const std::stop_token& stop() const { return options_.stop; }
  [[nodiscard]] Reporter& progress() { return progress_; }

  // The threads that the options ask for, within the limits of the host.
  int threads();

  // The target to run kernels on. If that is scalar code, and not by choice, the user hears why.
  Simd simd();

  // Both drop a notice that has been given before, since each count of a job would say the same
  // about the machine. `notices` is `tell` as a callback, and is empty if nobody listens.
  void tell(Notice::Kind kind, std::string text);
  [[nodiscard]] NoticeSink notices();

  // For a job that cannot resume. Throws std::invalid_argument if the options name a checkpoint.
  void refuse_checkpoint() const;

 private:
  const Options& options_;
  Simd simd_;
  Reporter progress_;
  std::set<std::string> told_;
};

}  // namespace nqueens
