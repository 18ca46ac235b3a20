#include "parallel/count/totals.hpp"

#include <cmath>
#include <optional>
#include <string>

#include "core/anneal/replica.hpp"
#include "core/anneal/tally.hpp"
#include "core/published.hpp"
#include "core/symmetry.hpp"
#include "nqueens/errors.hpp"
#include "parallel/checkpoint/lines.hpp"
#include "parallel/count/counting.hpp"

namespace nqueens {
namespace {

[[noreturn]] void refuse_number(const std::string& what, Count computed, const std::string& why) {
  throw VerificationError("verification failed: " + what + " came to " + to_string(computed) +
                          ", " + why);
}

std::string with_source(const Published& published) {
  return to_string(published.value) + " (" + std::string(published.source) + ")";
}

// The check that was passed. Nothing if no value is published, or an unconfirmed one differs.
std::optional<std::string> compare_with_published(const std::string& what, Count computed,
                                                  const std::optional<Published>& published) {
  if (published && computed == published->value) {
    return what + " equals the published value (" + std::string(published->source) + ")";
  }
  if (published && published->is_confirmed) {
    refuse_number(what, computed, "but the published value is " + with_source(*published));
  }
  return std::nullopt;
}

// Rotations and reflections sort a plain board's solutions into classes of 8, 4 or 2. A class of 2
// is unchanged by a quarter turn, so its queens form n / 4 rings of four. Reflecting any one ring
// in the main diagonal keeps its rows, columns and diagonals, and so gives another such solution.
// They therefore number a multiple of 2^(n / 4): of 4 from n = 8. For n = 6 and 7 there are none.
std::optional<std::string> why_impossible(const Problem& problem, Count total) {
  if (problem.is_plain()) {
    if (problem.n >= 6 && total % 4 != 0) return "from n = 6 every total is a multiple of 4";
    if (problem.n >= 4 && total == 0) return "from n = 4 every board has a solution";
  } else if (const auto plain = published_total(problem.n); plain && total > plain->value) {
    return "the plain board has only " + with_source(*plain);
  }
  return std::nullopt;
}

// The seed is fixed, so that a total gets the same verdict every time. The estimate's standard
// error is about 3%.
double annealed_total(int n) {
  constexpr std::uint64_t replicas = 192;
  anneal::Tally tally;
  for (std::uint64_t replica = 0; replica < replicas; ++replica) {
    tally.add(anneal::run_replica(n, anneal::steps_for(n, 1), SeededRandom(1, replica), [] {}));
  }
  return std::exp(tally.log_mean());
}

Count classes_of(int n, Count total, Call& call) {
  // The quarter turn's search is too short to move the fraction, or to be worth saving.
  const Count by_quarter_turn = sum_tasks(*make_symmetric_plan(n, Turn::quarter), call,
                                          Stage::symmetric, call.progress().fraction());
  const Count by_half_turn = count_part(Problem::plain(n), call, Stage::symmetric, 1, Turn::half);
  check_symmetric(n, Turn::half, by_half_turn);
  return count_classes(n, total, by_half_turn, by_quarter_turn);
}

}  // namespace

// The solutions that a half turn changes fall into classes of 8. So modulo 8, the total equals the
// number of solutions that it leaves unchanged. The estimate catches what no remainder can: a lost
// or doubled share of the tasks, or a wrong high bit.
std::vector<std::string> check_unconfirmed_total(int n, Count total) {
  constexpr int margin_percent = 20;
  const std::string what = "the total for n = " + std::to_string(n);
  const Published half = published_half_turn_count(n).value();
  if (total % 8 != half.value % 8) {
    refuse_number(
        what, total,
        "which is impossible: modulo 8 it must equal the half-turn count, " + with_source(half));
  }
  const double ratio = to_double(total) / annealed_total(n);
  if (std::abs(ratio - 1) * 100 > margin_percent) {
    refuse_number(
        what, total,
        std::string("but an estimate by annealing is far ") + (ratio < 1 ? "larger" : "smaller"));
  }
  return {
      "the total equals the half-turn count modulo 8 (" + std::string(half.source) + ")",
      "the total is within " + std::to_string(margin_percent) + "% of an estimate by annealing"};
}

std::vector<std::string> check_total(const Problem& problem, Count total,
                                     const NoticeSink& notice) {
  const std::string what = "the total for " + checkpoint::describe(problem);
  if (const auto why = why_impossible(problem, total)) {
    refuse_number(what, total, "which is impossible: " + *why);
  }
  const auto published = published_total(problem.n);
  std::vector<std::string> passed;
  if (!problem.is_plain()) {
    if (published) passed.emplace_back("the total is at most that of the plain board");
    return passed;
  }
  const std::optional<std::string> agreement = compare_with_published(what, total, published);
  if (!published || !published->is_confirmed) passed = check_unconfirmed_total(problem.n, total);
  if (agreement) passed.insert(passed.begin(), *agreement);
  if (problem.n >= 6) passed.emplace_back("the total is a multiple of 4");
  if (published && !agreement && notice) {
    notice({Notice::Kind::check,
            what + ", " + to_string(total) + ", disagrees with " + with_source(*published) +
                ". Either may be wrong: keep the checkpoint, audit it, and report both"});
  }
  return passed;
}

std::vector<std::string> check_symmetric(int n, Turn turn, Count solutions) {
  if (turn != Turn::half) return {};
  return {compare_with_published("the half-turn count for n = " + std::to_string(n), solutions,
                                 published_half_turn_count(n))
              .value()};
}

std::optional<std::string> check_classes(int n, Count classes) {
  return compare_with_published("the number of classes for n = " + std::to_string(n), classes,
                                published_classes(n));
}

std::vector<std::string> check_sum(const Problem& problem, std::optional<Turn> symmetry, Count sum,
                                   const NoticeSink& notice) {
  return symmetry ? check_symmetric(problem.n, *symmetry, sum) : check_total(problem, sum, notice);
}

void conclude(const Problem& problem, const CountJob& job, Call& call, CountOutcome& outcome) {
  Count total = outcome.partial_sum;
  outcome.checks = check_sum(problem, job.symmetry, total, call.notices());
  if (job.unique) {
    const Stopwatch clock;
    total = classes_of(problem.n, total, call);
    outcome.seconds += clock.seconds();
    if (const auto check = check_classes(problem.n, total)) outcome.checks.push_back(*check);
  }
  if (job.verify) {
    for (const std::string& check : outcome.checks)
      call.tell(Notice::Kind::check, "verified: " + check);
    if (!problem.is_plain() || !published_total(problem.n)) {
      call.tell(Notice::Kind::check,
                "verify: there is no published value for " + checkpoint::describe(problem));
    }
    outcome.checks.emplace_back(
        "a random sample of the tasks gave the same values by another route");
  }
  outcome.total = total;
}

}  // namespace nqueens
