// The placements on a's side of a join, compiled so that testing one against a slab is two or three
// loads.
//
// They are grouped by the queens of their first rows, the prefix, which the index has already dealt
// with. The other rows are cut into two or three parts. For each slab, a group's program fills a
// table of masks: first one for each square, then one for each placement of a part that occurs.
// The lanes that an entry does not attack are the AND of its parts' masks.
#pragma once

#include <span>
#include <vector>

#include "core/join/lists.hpp"

namespace nqueens::join {

// Positions are stored times 8, which x86 addressing scales to any vector width for free.
using Offset = std::uint16_t;
inline constexpr std::size_t offset_scale = 8;
inline constexpr std::size_t max_offsets = (std::size_t{1} << 16) / offset_scale;

// More rows after the prefix would overflow a label, and could need too many masks.
inline constexpr int max_rows_after_prefix = 8;

struct Stream {
  struct Step {
    Offset left, right;
  };

  struct Entry {
    std::array<Offset, 3> masks;
    Offset row;  // in the table of matches; one for each cell
  };

  struct Group {
    std::span<const Step> squares;  // each ANDs two planes of the slab
    std::span<const Step> parts;    // each ANDs two earlier masks
    std::span<const Entry> entries;
  };

  struct Start {
    std::uint32_t squares, parts, entries;
  };

  [[nodiscard]] std::size_t group_count() const { return starts.size() - 1; }

  [[nodiscard]] Group group(std::size_t number) const {
    const Start from = starts[number];
    const Start to = starts[number + 1];
    return {{steps.data() + from.squares, steps.data() + from.parts},
            {steps.data() + from.parts, steps.data() + to.squares},
            {entries.data() + from.entries, entries.data() + to.entries}};
  }

  [[nodiscard]] std::size_t bytes() const;

  std::vector<QuarterRow> prefix;
  int parts = 0;
  std::size_t masks = 0;  // the most that any group needs
  std::vector<Start> starts;
  std::vector<Step> steps;
  std::vector<Entry> entries;
  std::size_t rows = 0;
  std::vector<std::uint16_t> row_of_cell;  // `rows` where the cell has no entry
};

struct StreamRequest {
  int n;
  QuarterRows rows;
  int depth;  // rows in the prefix; at least one must be left
  CellWindow cells;
  std::size_t byte_limit;
};

// Groups come in the order of for_each_placement over the prefix. Throws OverBudget or Cancelled.
Stream make_stream(const StreamRequest& request, PlacementMaker& maker,
                   const std::stop_token& stop);

}  // namespace nqueens::join
