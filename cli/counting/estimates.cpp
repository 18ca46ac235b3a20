// `count --estimate` and `count --approximate`.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>
#include <stdexcept>
#include <utility>

#include "cli/counting/count_command.hpp"
#include "cli/counting/count_report.hpp"
#include "cli/counting/own_counts.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/answers.hpp"
#include "nqueens/units.hpp"

namespace nqueens::cli {
namespace {

Json estimate_as_json(int n, const Estimate& estimate, const CountArguments& arguments) {
  Json object{{"n", n},
              {"complete", false},
              {"estimated_seconds", to_microsecond(estimate.seconds.expected)},
              {"low_seconds", to_microsecond(estimate.seconds.low)},
              {"high_seconds", to_microsecond(estimate.seconds.high)},
              {"memory_bytes", estimate.memory},
              {"engine", to_string(estimate.engine)},
              {"threads", estimate.threads},
              {"simd", estimate.simd},
              {"tasks", estimate.tasks},
              {"samples", estimate.samples}};
  if (arguments.job.shard) object["shard"] = to_string(*arguments.job.shard);
  if (!arguments.checkpoint().empty()) object["tasks_done"] = estimate.tasks_done;
  return object;
}

std::string estimate_as_text(int n, const Estimate& estimate, const CountArguments& arguments) {
  const std::string count = fmt::format(
      "n = {}{}", n, arguments.job.shard ? ", shard " + to_string(*arguments.job.shard) : "");
  const bool resumes = !arguments.checkpoint().empty();
  const std::uint64_t left = estimate.tasks - estimate.tasks_done;
  if (resumes && left == 0) return fmt::format("{}: no task is left\n", count);
  return fmt::format(
      "{}: about {}{} ({} to {}) and up to {} of memory, with {} on {}; "
      "estimated from {} samples of {} tasks{}\n",
      count, format_duration(estimate.seconds.expected), resumes ? " left" : "",
      format_duration(estimate.seconds.low), format_duration(estimate.seconds.high),
      describe_bytes(estimate.memory, Rounding::up), to_string(estimate.engine),
      counted(estimate.threads, "thread"), estimate.samples, left,
      resumes ? fmt::format(" ({} more are done)", estimate.tasks_done) : "");
}

// "3.373e20". The number itself may be too large for a double.
std::string power_of_ten(double log10, int decimals) {
  if (std::isinf(log10)) return "0";
  double exponent = std::floor(log10);
  std::string digits = fmt::format("{:.{}f}", std::pow(10, log10 - exponent), decimals);
  if (digits.starts_with("10")) {
    digits = fmt::format("{:.{}f}", 1.0, decimals);
    ++exponent;
  }
  return fmt::format("{}e{:.0f}", digits, exponent);
}

// It shows one digit more than is needed to tell the ends of the interval apart.
std::string approximation_as_text(const Approximation& found) {
  const double error = found.replicas == 0 ? 1 : std::pow(10, found.log10_high - found.log10) - 1;
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(error + 1e-9))), 1, 9);
  return fmt::format("about {} (95% interval {} to {})", power_of_ten(found.log10, decimals),
                     power_of_ten(found.log10_low, decimals),
                     power_of_ten(found.log10_high, decimals));
}

Json approximation_as_json(int n, const Approximation& found, std::uint64_t seed, double seconds) {
  return {{"n", n},
          {"complete", false},
          {"approximate", true},
          {"log10", found.log10},
          {"log10_low", found.log10_low},
          {"log10_high", found.log10_high},
          {"replicas", found.replicas},
          {"seed", std::to_string(seed)},
          {"seconds", to_microsecond(seconds)}};
}

}  // namespace

int run_estimate(const CountArguments& arguments) {
  const std::vector<Board> boards = boards_to_count(arguments);
  Work work(arguments.work);
  for (const Board& board : boards) {
    const int n = board.size();
    try {
      const Estimate found = estimate_count(board, arguments.job, work.options);
      work.bar.clear();
      print(arguments.json ? json_line(estimate_as_json(n, found, arguments))
                           : estimate_as_text(n, found, arguments));
    } catch (const Cancelled&) {
      return work.report_stop(fmt::format("too few tasks of n = {} had run for an estimate", n));
    }
  }
  return exit_done;
}

int run_approximate(CountArguments arguments) {
  std::string duration = arguments.approximate.value_or("");
  // In `count --approximate 100`, the option has taken what can only be N.
  if (!arguments.board.size && !duration.empty() &&
      duration.find_first_not_of("0123456789.") == std::string::npos) {
    arguments.board.size = std::exchange(duration, "");
  }
  const std::vector<int> sizes = read_sizes(arguments.board, max_approximate_size);
  Sampling sampling{.seed = arguments.seed ? *arguments.seed : std::random_device()()};
  if (!duration.empty()) sampling.seconds = parse_duration(duration, "--approximate");
  if (timeout_seconds() < sampling.seconds) {
    throw std::invalid_argument(
        fmt::format("--timeout would pass before the {} s of --approximate: give that a shorter "
                    "DURATION instead",
                    sampling.seconds));
  }
  Work work(arguments.work);
  work.bar.log_after(seconds_before_saving());
  for (const int n : sizes) {
    try {
      const auto start = std::chrono::steady_clock::now();
      const Approximation found = approximate_count(n, sampling, work.options);
      const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
      work.bar.clear();
      const std::string label = arguments.board.is_range() ? fmt::format("{} ", n) : "";
      print(arguments.json ? json_line(approximation_as_json(n, found, sampling.seed, time.count()))
                           : label + approximation_as_text(found) + "\n");
    } catch (const Cancelled&) {
      return work.report_stop(fmt::format("the answer for n = {} is incomplete", n));
    }
  }
  return exit_done;
}

}  // namespace nqueens::cli
