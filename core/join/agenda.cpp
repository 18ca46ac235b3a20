#include "core/join/agenda.hpp"

namespace nqueens::join {
namespace {

Crowding crowding_of(const Sum& sum) {
  const Round& round = sum.rounds.front();
  const std::uint32_t rows = white_rows(round, round.terms.front().a);
  return {sum.problem->n, std::popcount(even_bits(rows)), std::popcount(even_bits(rows >> 1))};
}

}  // namespace

std::shared_ptr<const CellList> CellLists::of(int colour, std::span<const ColumnSet> white_sets,
                                              int columns) {
  constexpr std::size_t most_kept = 8;
  std::vector<LineSet> sets;
  sets.reserve(white_sets.size());
  for (const ColumnSet& set : white_sets) sets.push_back(lines_of(colour, set.lines, columns));
  const auto known = std::ranges::find_if(recent_, [&](const auto& list) {
    return list->cell_of.size() == std::size_t{1} << columns && list->sets == sets;
  });
  if (known != recent_.end()) {
    std::rotate(known, known + 1, recent_.end());
  } else {
    if (recent_.size() == most_kept) recent_.erase(recent_.begin());
    recent_.push_back(std::make_shared<CellList>(std::move(sets), columns));
  }
  return recent_.back();
}

Agenda::Agenda(const Sum& sum, const Part& part, bool shares_tables, CellLists& lists)
    : sum_(sum),
      part_(part),
      shares_tables_(shares_tables && sum.is_cycle),
      crowding_(crowding_of(sum)),
      slots_(part.terms) {
  const int c_lines = line_count(sum.problem->n, sum.d_parity ^ 1);
  const int d_lines = line_count(sum.problem->n, sum.d_parity);
  indexed_ = {lists.of(white, part.d, d_lines), lists.of(black, part.c, c_lines)};
  streamed_ = {lists.of(white, part.c, c_lines), lists.of(black, part.d, d_lines)};
  for (const int colour : {white, black}) {
    for (std::size_t i = 0; i < part.terms; ++i) {
      Stream& stream = slots_[i][colour].stream;
      stream.cells =
          sets_up_to(colour == white ? part.c : part.d, sum.largest_keys[part.first_term + i]);
      stream.first_row = rows_[colour];
      rows_[colour] += stream.table_rows();
    }
  }
}

Job Agenda::empty_job(int colour, const Round& round) const {
  const Problem& problem = *sum_.problem;
  const int b_columns = sum_.d_parity ^ colour;
  return {{Quarter(problem, round.b_parity, b_columns), indexed_[colour]},
          lines_of(colour, round.b, line_count(problem.n, round.b_parity)),
          {Quarter(problem, round.b_parity ^ 1, b_columns ^ 1), streamed_[colour]}};
}

Agenda::Work Agenda::work_for(const Round& round) {
  const int n = sum_.problem->n;
  Work work{{}, {empty_job(white, round), empty_job(black, round)}};
  for (std::size_t i = 0; i < part_.terms; ++i) {
    const auto [a, weight] = round.terms[part_.first_term + i];
    const bool has_cells = slots_[i][white].stream.cells > 0 && slots_[i][black].stream.cells > 0;
    if (weight == 0 || !has_cells || crowding_.rules_out(white_rows(round, a))) continue;
    work.terms.push_back(part_.first_term + i);
    for (const int colour : {white, black}) {
      Slot& slot = slots_[i][colour];
      const std::uint32_t rows = lines_of(colour, white_rows(round, a), n);
      const int top = std::countr_zero(rows);
      const Shape shape{rows >> top, round.b_parity ^ (top % 2)};
      if (shares_tables_ && slot.held == shape) continue;
      slot.held = shape;
      slot.stream.rows = lines_of(colour, a, line_count(n, round.b_parity ^ 1));
      work.jobs[colour].streams.push_back(slot.stream);
    }
  }
  return work;
}

}  // namespace nqueens::join
