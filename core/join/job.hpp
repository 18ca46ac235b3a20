// One colour's join. It matches the placements on one set of rows, the *index*, with those on each
// of several others, the *streams*, and gives a table for each stream:
//
//     table[streamed cell][indexed cell] = the pairs of placements that share no diagonal
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/join/quarter.hpp"
#include "core/join/tables.hpp"

namespace nqueens::join {

// A set of columns, by its number in a CellList.
using Cell = std::uint16_t;
inline constexpr Cell no_cell = 0xFFFF;

// The column sets that a join is asked about. Placements on any others are dropped.
struct CellList {
  CellList(std::vector<LineSet> column_sets, int column_count)
      : columns(column_count),
        sets(std::move(column_sets)),
        cell_of((std::size_t{1} << columns) + 1, no_cell) {
    for (std::size_t cell = 0; cell < sets.size(); ++cell) {
      cell_of[sets[cell]] = static_cast<Cell>(cell);
    }
  }

  int columns;
  std::vector<LineSet> sets;
  std::vector<Cell> cell_of;  // by column set, and one to spare
};

struct Stream {
  LineSet rows;           // at least two, and equally many in all streams of a job
  std::size_t cells;      // only the first so many of the list are wanted
  std::size_t first_row;  // of its table

  [[nodiscard]] std::size_t table_rows() const { return round_up(cells, tile_rows); }

  friend bool operator==(const Stream&, const Stream&) = default;
};

struct Side {
  Quarter quarter;
  std::shared_ptr<const CellList> cells;

  friend bool operator==(const Side&, const Side&) = default;
};

struct Job {
  Side indexed;
  LineSet indexed_rows;
  Side streamed;
  std::vector<Stream> streams = {};   // in the order of their tables
  bool may_spoil_other_rows = false;  // the tables hold nothing else that is still needed
};

// Streams that have some rows in common, the *prefix*. Each placement of the prefix rules out most
// of the index, and what is left is made into slabs once for the whole group.
struct Group {
  std::vector<QuarterRow> prefix;
  std::vector<Stream> streams;    // each has from 2 to 4 rows beyond the prefix
  std::size_t pairs_at_once = 0;  // whose masks fit in the L1 cache
  std::size_t avoided = 0;        // first rows of the prefix, whose queens the probe's lists avoid
  double cycles = 0;              // as the model expects
};

inline constexpr int least_rows_after_prefix = 2;
inline constexpr int most_rows_after_prefix = 4;

enum class Method {
  tally,  // counts matches in bulk, at a cost that does not depend on how many there are
  probe   // finds matches one by one, which is quicker where they are rare
};

}  // namespace nqueens::join
