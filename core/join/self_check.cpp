#include "core/join/self_check.hpp"

#include "core/join/plain_count.hpp"
#include "core/join/plan/layer.hpp"
#include "core/join/sum/sum_join.hpp"
#include "core/simd/self_check.hpp"

namespace nqueens::join {
namespace {

// One pair of n = 16 has enough placements to fill several slabs, with every kind of mask.
bool agrees_with_plain_count(Simd simd) {
  const Problem problem = Problem::plain(16);
  const Layer layer(problem, 5);
  constexpr Rank a = 40;
  constexpr Rank b = 10;
  const Sum sum{&problem,
                odd,
                layer.column_sets(even),
                layer.column_sets(odd),
                {layer.largest_key(a)},
                {{odd, layer.set(odd, b), {{layer.set(even, a), 1}}}}};
  const Count expected = plain_value(sum, {});
  const Kernels kernels(simd);
  for (const bool is_narrow : {false, true}) {
    for (const TableOverrides& table : std::initializer_list<TableOverrides>{
             {Method::tally, 2, 2}, {Method::tally, 4, 4}, {Method::grow}}) {
      SumJoin join(kernels, Budget::of(problem.n, 8 * megabyte),
                   {.table = table, .is_narrow = is_narrow});

      // The third use runs a kept program, which is sorted into runs.
      const int uses = table.least_rows_after_prefix == 4 ? 3 : 1;
      for (int use = 0; use < uses; ++use) {
        if (join.value(sum, {}) != expected) return false;
      }
    }
  }
  return expected > 0;
}

}  // namespace

void require_sound_kernels(Simd simd) {
  static constinit SelfCheck check("join", agrees_with_plain_count);
  check.require(simd);
}

}  // namespace nqueens::join
