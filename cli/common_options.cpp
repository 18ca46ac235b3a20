#include "cli/common_options.hpp"

#include <oneapi/tbb/global_control.h>

#include <memory>

#include "cli/values.hpp"
#include "core/engines.hpp"
#include "parallel/threads.hpp"

namespace nqueens::cli {

int read_threads(const Arguments& arguments) {
  const auto text = arguments.text("--threads");
  if (!text) return 0;
  const int threads = parse_int("--threads", *text, 1, max_threads);
  allow_threads(threads);
  return threads;
}

void allow_threads(int threads) {
  constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
  static std::unique_ptr<tbb::global_control> limit;
  if (threads == usable_threads(threads)) return;
  limit.reset();  // of two controls, the lower would hold
  limit = std::make_unique<tbb::global_control>(parallelism, threads);
}

Simd read_simd(const Arguments& arguments) {
  return Simd::named(arguments.text("--simd").value_or("auto"));
}

std::optional<double> read_timeout(const Arguments& arguments) {
  const auto text = arguments.text("--timeout");
  if (!text) return std::nullopt;
  return parse_duration("--timeout", *text);
}

Engine read_engine(const Arguments& arguments) {
  return parse_engine(arguments.text("--engine").value_or("auto"));
}

}  // namespace nqueens::cli
