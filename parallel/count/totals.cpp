#include "parallel/count/totals.hpp"

#include <optional>
#include <string>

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

}  // namespace

std::vector<std::string> check_total(const Problem& problem, Count total,
                                     const NoticeSink& notice) {
  const std::string what = "the total for " + checkpoint::describe(problem);
  if (const auto why = why_impossible(problem, total)) {
    refuse_number(what, total, "which is impossible: " + *why);
  }
  std::vector<std::string> passed = compare_with_published(
      what, total, problem.is_plain() ? published_total(problem.n) : std::nullopt, notice);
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
