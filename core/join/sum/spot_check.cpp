#include "core/join/sum/spot_check.hpp"

#include <string>

#include "core/join/plain_count.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::join {
namespace {

// A pause, as by Ctrl-Z, earns time too. This keeps it from being spent all at once.
constexpr int most_checks_in_a_round = 2048;

}  // namespace

// The seed differs between runs, so that counting again checks other entries.
SpotCheck::SpotCheck(double share)
    : share_(share),
      random_(
          static_cast<std::uint32_t>(std::chrono::steady_clock::now().time_since_epoch().count())) {
}

void SpotCheck::check(const Sum& sum, const Round& round, LineSet a,
                      const std::array<TermTable, 2>& tables, const std::stop_token& stop) {
  earned_ += share_ * since_earning_.seconds();
  for (int checks = 0; checks < most_checks_in_a_round && earned_ > seconds_needed_; ++checks) {
    // The c's are white's rows and black's columns.
    const std::size_t c = random_() % tables[white].rows.size();
    const std::size_t d = random_() % tables[black].rows.size();
    const int colour = static_cast<int>(random_() % 2);
    const Entry entry{a, tables[white].rows[c].lines, tables[black].rows[d].lines};
    const Stopwatch clock;
    const std::optional<std::uint64_t> ways = plain_entry(sum, round, entry, colour, earned_, stop);
    const double seconds = clock.seconds();
    earned_ -= seconds;

    // Saving up for twice the time lets most checks finish, and a dear one be tried again later.
    seconds_needed_ = 2 * seconds;
    if (!ways) break;
    const Tables& table = tables[colour].entries;
    const Wide found = colour == white ? table.value(c, d) : table.value(d, c);
    if (found == std::min<std::uint64_t>(*ways, table.limit())) continue;
    throw VerificationError(
        "verification failed: an entry of the join's tables is " + std::to_string(found) +
        ", but plain backtracking gives " + std::to_string(*ways) +
        " (n = " + std::to_string(sum.problem->n) + ", " + (colour == white ? "white" : "black") +
        ", rows " + std::to_string(white_rows(round, a)) + ", c = " + std::to_string(entry.c) +
        ", d = " + std::to_string(entry.d) +
        "). Either this machine or the program is at fault: try another vector target");
  }
  earned_ = std::min(earned_, seconds_needed_);
  since_earning_ = {};
}

}  // namespace nqueens::join
