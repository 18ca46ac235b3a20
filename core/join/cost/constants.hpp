// The tuned numbers of the join's model and of growing. No count depends on any of them.
//
// They were fitted on an AMD EPYC (Zen 5) with AVX-512 and AVX2, to single strips of real jobs from
// n = 20 to 28. To fit them again, run
//
//     nqueens_benchmarks --benchmark_filter=join/model
//
// It times both methods on such strips, and prints each predicted time beside the measured one. A
// time below is the share of `perf record` that the named function gets in that run, divided by the
// count that job_model.hpp multiplies it by. Only the ratios between times affect a choice.
#pragma once

#include <array>
#include <cstddef>

namespace nqueens::join::cost {

// The tally's times, in nanoseconds.
inline constexpr double per_placement_listed = 3.8;    // Index::measure and Index::load
inline constexpr double per_placement_compiled = 1.6;  // pair_heads_and_tails
inline constexpr double per_pass_compiled = 45;        // the rest of Compiler::add_leaf
inline constexpr double per_vector_sieved = 1.3;       // filter_all_stacks
inline constexpr double per_placement_drafted = 0.36;  // plan_lowest_spill and transpose_draft
inline constexpr double per_slab_made = 70;            // transpose_direction
inline constexpr double per_call = 45;                 // Matcher::tally_from
inline constexpr double per_mask = 0.85;               // make_masks, for one slab
inline constexpr double per_instruction = 1.2;         // PassCounter::add_to
inline constexpr double per_vector_tallied = 0.32;     // PassCounter::count

// Growing's times, in nanoseconds.
inline constexpr double per_vector_listed = 21;  // all the indexed rows, for a vector of placements
inline constexpr double per_vector_tested = 1.9;  // enlist_states
inline constexpr double per_vector_grown = 1.9;   // grow_states
inline constexpr double per_match = 1.0;          // count_last_row
inline constexpr double per_place = 0.036;        // transpose_and_clear

// The times that both methods have, in nanoseconds.
inline constexpr double per_entry = 0.17;           // flush_counts or write_rows
inline constexpr double per_entry_unfolded = 0.25;  // Fold::unfold
inline constexpr double per_set_folded = 250;       // Fold::Fold

// The chance that a square is free is that of missing the indexed queens' diagonals. They share out
// `usable_diagonals` × n in each direction, plus some by the parity of n, less some for each
// streamed queen. The benchmark's `matches` columns show how well this formula predicts.
inline constexpr double usable_diagonals = 0.67;
inline constexpr std::array<double, 2> extra_diagonals{0.9, 0.7};
inline constexpr double diagonals_lost = 0.94;

// A *spread* is the variance of some rows or columns, as a multiple of that of all the board's. For
// each unit of spread above 1, the usable diagonals grow by these fractions, and the logarithm of a
// bucket's placements by these amounts.
inline constexpr double diagonals_by_row_spread = 0.245;
inline constexpr double diagonals_by_column_spread = 0.14;
inline constexpr double placements_by_row_spread = 1.05;
inline constexpr double placements_by_column_spread = 0.4;

// A level of a RowTree with x nodes costs as if the level above had x to this power.
inline constexpr double parents_exponent = 0.85;

// The share of its compiling that a job pays for, if its program is kept for the jobs after it.
inline constexpr double share_compiled_again = 0.15;

// A second opinion takes the other method for a strip if that is at most this many times slower.
inline constexpr double most_slowdown_for_second_opinion = 4;

// The bytes for the masks of one pass of the tally. More would push them out of the L1 cache, and
// fewer would make the same masks more often.
inline constexpr double bytes_for_pairs = 16384;

// The states that wait before growing sweeps them. More would leave the L1 cache, at 12 bytes each,
// and fewer would call the kernels more often.
inline constexpr std::size_t states_at_once = 1024;

// The bytes of counts for the buckets that growing starts together. More would leave the L2 cache,
// which costs 15% of growing's time at n = 26. Fewer would sweep short lists more often.
inline constexpr std::size_t bytes_for_counts = 128 * 1024;

}  // namespace nqueens::join::cost
