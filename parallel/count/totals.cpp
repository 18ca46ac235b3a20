#include "parallel/count/totals.hpp"

#include <cmath>
#include <optional>
#include <string>

#include "core/anneal/replica.hpp"
#include "core/anneal/tally.hpp"
#include "core/published.hpp"
#include "nqueens/errors.hpp"
#include "parallel/checkpoint/lines.hpp"

namespace nqueens {
namespace {

[[noreturn]] void refuse_number(const std::string& what, Count computed, const std::string& why) {
  throw VerificationError("verification failed: " + what + " came to " + to_string(computed) +
                          ", " + why);
}

std::string with_source(const Published& published) {
  return to_string(published.value) + " (" + std::string(published.source) + ")";
}

std::vector<std::string> compare_with_published(const std::string& what, Count computed,
                                                const std::optional<Published>& published,
                                                const NoticeSink& notice) {
  if (published && computed != published->value) {
    if (!published->is_confirmed) return {};
    refuse_number(what, computed, "but the published value is " + with_source(*published));
  }
  if (!published) {
    if (notice) notice({Notice::Kind::check, "verify: there is no published value for " + what});
    return {};
  }
  const std::string passed =
      what + " equals the published value (" + std::string(published->source) + ")";
  if (notice) notice({Notice::Kind::check, "verified: " + passed});
  return {passed};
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

std::optional<std::string> disagreement_with_published(const Problem& problem, Count total) {
  const auto published = problem.is_plain() ? published_total(problem.n) : std::nullopt;
  if (!published || published->is_confirmed || total == published->value) return std::nullopt;
  return "the total for n = " + std::to_string(problem.n) + ", " + to_string(total) +
         ", disagrees with " + with_source(*published) +
         ". Either may be wrong: keep the checkpoint, audit it, and report both";
}

std::vector<std::string> check_total(const Problem& problem, Count total,
                                     const NoticeSink& notice) {
  const std::string what = "the total for " + checkpoint::describe(problem);
  if (const auto why = why_impossible(problem, total)) {
    refuse_number(what, total, "which is impossible: " + *why);
  }
  const auto published = problem.is_plain() ? published_total(problem.n) : std::nullopt;
  std::vector<std::string> passed = compare_with_published(what, total, published, notice);
  if (problem.is_plain() && !(published && published->is_confirmed)) {
    for (std::string& check : check_unconfirmed_total(problem.n, total)) {
      if (notice) notice({Notice::Kind::check, "verified: " + check});
      passed.push_back(std::move(check));
    }
  }
  if (problem.is_plain() && problem.n >= 6) passed.emplace_back("the total is a multiple of 4");
  if (!problem.is_plain() && published_total(problem.n))
    passed.emplace_back("the total is at most that of the plain board");
  return passed;
}

std::vector<std::string> check_classes(int n, Count classes, const NoticeSink& notice) {
  return compare_with_published("the number of classes for n = " + std::to_string(n), classes,
                                published_classes(n), notice);
}

}  // namespace nqueens
