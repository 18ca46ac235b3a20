#include "core/published.hpp"

#include <array>
#include <cstdint>

namespace nqueens {
namespace {

// Each starts at n = 0.
constexpr std::array<std::uint64_t, 28> totals{1,
                                               1,
                                               0,
                                               0,
                                               2,
                                               10,
                                               4,
                                               40,
                                               92,
                                               352,
                                               724,
                                               2680,
                                               14200,
                                               73712,
                                               365596,
                                               2279184,
                                               14772512,
                                               95815104,
                                               666090624,
                                               4968057848,
                                               39029188884,
                                               314666222712,
                                               2691008701644,
                                               24233937684440,
                                               227514171973736,
                                               2207893435808352,
                                               22317699616364044,
                                               234907967154122528};
constexpr std::array<std::uint64_t, 28> classes{1,
                                                1,
                                                0,
                                                0,
                                                1,
                                                2,
                                                1,
                                                6,
                                                12,
                                                46,
                                                92,
                                                341,
                                                1787,
                                                9233,
                                                45752,
                                                285053,
                                                1846955,
                                                11977939,
                                                83263591,
                                                621012754,
                                                4878666808,
                                                39333324973,
                                                336376244042,
                                                3029242658210,
                                                28439272956934,
                                                275986683743434,
                                                2789712466510289,
                                                29363495934315694};

constexpr std::array<std::uint64_t, 33> half_turn_counts{
    1,          1,          0,           0,           2,           2,         4,
    8,          4,          16,          12,          48,          80,        136,
    420,        1240,       3000,        8152,        18104,       44184,     144620,
    375664,     1250692,    3581240,     11675080,    34132592,    115718268, 320403024,
    1250901440, 3600075088, 14589438024, 43266334696, 181254386312};

}  // namespace

std::optional<Published> published_total(int n) {
  if (n >= 0 && n < std::ssize(totals)) return Published{totals[n], "OEIS A000170"};
  if (n == 28) return Published{2564269152506723832U, "ColorSplit and pnqueens"};
  if (n == 29) {
    return Published{Count(2889891994382815832U) * 10 + 8, "pnqueens, so far unconfirmed", false};
  }
  return std::nullopt;
}

std::optional<Published> published_half_turn_count(int n) {
  if (n < 0 || n >= std::ssize(half_turn_counts)) return std::nullopt;
  return Published{half_turn_counts[n], "OEIS A032522"};
}

std::optional<Published> published_classes(int n) {
  if (n >= 0 && n < std::ssize(classes)) return Published{classes[n], "OEIS A002562"};
  return std::nullopt;
}

}  // namespace nqueens
