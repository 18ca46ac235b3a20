// On a plain board of even size, nearly half of a table repeats the rest.
//
// Mirroring one colour's queens from left to right changes no attack among them. If they leave an
// edge column free, the mirror image can slide over by one column, and is then on the same colour
// of squares again. So these two entries of a table are equal:
//
//     column   0 1 2 3 4 5 6 7        0 1 2 3 4 5 6 7
//     queens   Q Q Q . . Q . .   =    . Q . . Q Q Q .        column 7 is free in both
//
// The last column is odd, so the set of odd columns alone says whether this applies: it has a
// *twin*, and the set of even columns is simply reversed. The first column gives the even sets
// their twins in the same way. A *folded* table keeps one set of each pair of twins. That is three
// quarters of its rows and of its columns, and 9/16 of its entries.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/join/quarter.hpp"
#include "core/join/tables.hpp"

namespace nqueens::join {

// About the share of the sets of `queens` columns that a folded table keeps.
constexpr double share_kept(int queens, int lines) { return 0.5 + 0.5 * queens / lines; }

// Columns in this order unfold in long segments: it keeps together the sets that have the same
// width and place, whose twins and reversals then lie together too, and in the same order.
std::int64_t place_for_unfolding(LineSet set, int lines);

class Fold {
 public:
  // A row is copied from a few rows of the folded table, its *sources*, in segments of one length.
  // A segment that is too long is overwritten by the next, or spills into the next row.
  struct Segment {
    static constexpr std::size_t length = 16;

    std::uint32_t source;    // counted from the row's first
    std::uint32_t from, to;  // in row 0 of the folded table and of the whole one
  };

  // The sets are the whole table's rows and columns. It folds best if they include their twins.
  // `tables` is the number of folded tables that lie one under another.
  Fold(int lines, int streamed_parity, std::span<const LineSet> streamed,
       std::span<const LineSet> indexed, std::size_t tables);

  // The folded table's rows and columns.
  [[nodiscard]] const std::vector<LineSet>& streamed() const { return streamed_; }
  [[nodiscard]] const std::vector<LineSet>& indexed() const { return indexed_; }

  // The entries that a whole table needs room for. Its padding gets copies of other entries.
  [[nodiscard]] std::size_t whole_size() const { return Tables::size(rows_.size() + 1, width_); }
  Tables unfold(Tables folded, void* room) const;

 private:
  template <class Number>
  void copy_segments(const Number* folded, Number* to) const;

  template <class Number>
  void fetch_ahead(std::size_t row, const Number* folded, Number* to) const;

  struct Row {
    std::size_t first_source, segments;
  };

  std::vector<LineSet> streamed_, indexed_;
  std::size_t width_, folded_rows_ = 0;  // of the whole table, and of all the folded ones
  std::vector<Row> rows_;
  std::vector<std::uint32_t> sources_;          // where each begins in the folded table
  std::vector<std::vector<Segment>> segments_;  // most rows have the same as others
};

}  // namespace nqueens::join
