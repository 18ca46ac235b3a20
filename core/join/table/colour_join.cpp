#include "core/join/table/colour_join.hpp"

#include "core/join/cost/sampling.hpp"

namespace nqueens::join {

void ColourJoin::fill(const Job& job, Tables tables, const std::stop_token& stop) {
  const Methods methods = methods_for(job);
  if (!methods.tallied.empty()) tallier_.fill(job, methods.tallied, tables, stop);
  if (!methods.grown.empty()) grower_.fill(job, methods.grown, tables, stop);
}

double ColourJoin::sample_seconds(const Job& job, Tables tables, std::mt19937_64& random,
                                  const std::stop_token& stop) {
  const Methods methods = methods_for(job);
  double seconds = 0;
  if (!methods.tallied.empty()) {
    seconds += tallier_.sample_seconds(job, methods.tallied, tables, random, stop);
  }
  if (!methods.grown.empty()) {
    const auto sheaves =
        static_cast<double>(divide_up(job.indexed.buckets->sets.size(), sheaf_width));
    seconds += grower_.sample_seconds(job, methods.grown,
                                      methods.nanoseconds / sheaves / sample_nanoseconds, tables,
                                      random, stop);
  }
  return seconds;
}

}  // namespace nqueens::join
