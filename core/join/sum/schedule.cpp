#include "core/join/sum/schedule.hpp"

namespace nqueens::join {
namespace {

Crowding crowding_of(const Sum& sum) {
  const Round& round = sum.rounds.front();
  const std::uint32_t rows = white_rows(round, round.terms.front().a);
  return {sum.problem->n, std::popcount(even_bits(rows)), std::popcount(even_bits(rows >> 1))};
}

std::vector<LineSet> columns_of(int colour, std::span<const ColumnSet> white_sets, int columns) {
  std::vector<LineSet> sets;
  sets.reserve(white_sets.size());
  for (const ColumnSet& set : white_sets) sets.push_back(lines_of(colour, set.lines, columns));
  return sets;
}

}  // namespace

std::shared_ptr<const BucketList> BucketLists::of(std::vector<LineSet> sets, int columns) {
  constexpr std::size_t most_kept = 8;
  const auto known = std::ranges::find_if(
      recent_, [&](const auto& list) { return list->columns == columns && list->sets == sets; });
  if (known != recent_.end()) {
    std::rotate(known, known + 1, recent_.end());
  } else {
    if (recent_.size() == most_kept) recent_.erase(recent_.begin());
    recent_.push_back(std::make_shared<BucketList>(std::move(sets), columns));
  }
  return recent_.back();
}

Schedule::Schedule(const Sum& sum, const Part& part, bool shares_tables, BucketLists& lists)
    : sum_(sum),
      part_(part),
      shares_tables_(shares_tables && sum.is_cycle),
      crowding_(crowding_of(sum)),
      slots_(part.terms) {
  for (const int colour : {white, black}) {
    const int indexed_parity = sum.d_parity ^ colour;
    const int indexed_lines = line_count(sum.problem->n, indexed_parity);
    const int streamed_lines = line_count(sum.problem->n, indexed_parity ^ 1);
    std::vector<LineSet> indexed = columns_of(colour, streamed_sets(colour ^ 1), indexed_lines);
    std::vector<LineSet> streamed = columns_of(colour, streamed_sets(colour), streamed_lines);
    if (part.is_folded) {
      const Fold& fold =
          folds_.emplace_back(streamed_lines, indexed_parity ^ 1, streamed, indexed, part.terms);
      indexed = fold.indexed();
      streamed = fold.streamed();
    }
    for (std::size_t i = 0; i < part.terms; ++i) {
      const int largest_key = sum.largest_keys[part.first_term + i];
      Stream& stream = slots_[i][colour].stream;
      stream.buckets =
          part.is_folded ? streamed.size() : sets_up_to(streamed_sets(colour), largest_key);
      stream.first_row = rows_[colour];
      rows_[colour] += stream.table_rows();
    }
    indexed_[colour] = lists.of(std::move(indexed), indexed_lines);
    streamed_[colour] = lists.of(std::move(streamed), streamed_lines);
  }
}

std::size_t Schedule::unfolded_size(int colour) const {
  return part_.is_folded ? folds_[colour].whole_size() : 0;
}

TermTable Schedule::whole_table(int colour, std::size_t term, Tables tables, void* room) {
  const Stream& stream = slots_[term - part_.first_term][colour].stream;
  const Tables own = tables.from_row(stream.first_row);
  const std::span<const ColumnSet> sets = streamed_sets(colour);
  if (!part_.is_folded) return {own, sets.first(stream.buckets)};
  return {folds_[colour].unfold(own, room), sets};
}

Job Schedule::empty_job(int colour, const Round& round) const {
  const Problem& problem = *sum_.problem;
  const int b_columns = sum_.d_parity ^ colour;
  return {{Quarter(problem, round.b_parity, b_columns), indexed_[colour]},
          lines_of(colour, round.b, line_count(problem.n, round.b_parity)),
          {Quarter(problem, round.b_parity ^ 1, b_columns ^ 1), streamed_[colour]},
          {},
          !shares_tables_,
          colour == white && problem.n % 2 == 1 && problem.is_plain(),
          !sum_.is_cycle};
}

Schedule::Work Schedule::work_for(const Round& round) {
  const int n = sum_.problem->n;
  Work work{{}, {empty_job(white, round), empty_job(black, round)}};
  for (std::size_t i = 0; i < part_.terms; ++i) {
    const auto [a, weight] = round.terms[part_.first_term + i];
    const bool has_buckets =
        slots_[i][white].stream.buckets > 0 && slots_[i][black].stream.buckets > 0;
    if (weight == 0 || !has_buckets || crowding_.rules_out(white_rows(round, a))) continue;
    work.terms.push_back(part_.first_term + i);
    for (const int colour : {white, black}) {
      Slot& slot = slots_[i][colour];
      const std::uint32_t rows = lines_of(colour, white_rows(round, a), n);
      const int top = std::countr_zero(rows);
      const RowPattern pattern{rows >> top, round.b_parity ^ (top % 2)};
      if (shares_tables_ && slot.held == pattern) continue;
      slot.held = pattern;
      slot.stream.rows = lines_of(colour, a, line_count(n, round.b_parity ^ 1));
      work.jobs[colour].streams.push_back(slot.stream);
    }
  }
  return work;
}

}  // namespace nqueens::join
