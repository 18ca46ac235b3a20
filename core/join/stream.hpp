// The placements on a's side of a join, compiled so that testing one against a slab is one load.
//
//   rows, centre first:   | prefix | head | tail |
//
// A group is the placements with one prefix, which the index has already dealt with. For each slab,
// the group's program fills a table of masks: the lanes that are safe from each square, and from
// each placement of the tail. A run is the placements with one head, whose mask stays in a
// register.
#pragma once

#include <span>
#include <vector>

#include "core/join/lists.hpp"

namespace nqueens::join {

// Positions are stored times 8, which x86 addressing scales to any vector width for free.
using Offset = std::uint16_t;
inline constexpr std::size_t offset_scale = 8;
inline constexpr std::size_t max_offsets = (std::size_t{1} << 16) / offset_scale;

inline constexpr int max_head_rows = 7;
inline constexpr int max_rows_after_prefix = max_head_rows + 2;

// One for each square after the prefix, and one for each placement of two rows.
inline constexpr std::size_t max_masks = std::size_t{max_rows_after_prefix + max_lines} * max_lines;

// Masks for a tail of two rows pay only if enough heads share them.
constexpr int tail_rows(int rows_after_prefix) { return rows_after_prefix >= 4 ? 2 : 1; }

struct Stream {
  struct Step {
    Offset left, right;
  };

  struct Run {
    std::array<std::uint8_t, max_head_rows> squares;  // the numbers of their masks
    std::uint8_t entries;
  };

  struct Entry {
    Offset tail;
    Offset row;  // in the table of matches; one for each cell
  };

  struct Group {
    std::span<const Step> squares;  // each ANDs two planes of the slab
    std::span<const Step> tails;    // each ANDs the masks of two squares
    std::span<const Run> runs;
    std::span<const Entry> entries;  // of one run after another
    int head_rows;
  };

  struct Start {
    std::uint32_t squares, tails, runs, entries;
  };

  [[nodiscard]] std::size_t group_count() const { return starts.size() - 1; }

  [[nodiscard]] Group group(std::size_t number) const {
    const Start from = starts[number];
    const Start to = starts[number + 1];
    return {{steps.data() + from.squares, steps.data() + from.tails},
            {steps.data() + from.tails, steps.data() + to.squares},
            {runs.data() + from.runs, runs.data() + to.runs},
            {entries.data() + from.entries, entries.data() + to.entries},
            head_rows};
  }

  [[nodiscard]] std::size_t bytes() const;

  std::vector<QuarterRow> prefix;
  int head_rows = 0;
  std::vector<Start> starts;
  std::vector<Step> steps;
  std::vector<Run> runs;
  std::vector<Entry> entries;
  std::size_t rows = 0;
  std::vector<std::uint16_t> row_of_cell;  // `rows` where the cell has no entry
};

struct StreamRequest {
  int n;
  QuarterRows rows;
  int depth;  // rows in the prefix; from 2 to max_rows_after_prefix must be left
  CellWindow cells;
  std::size_t byte_limit;
};

// Groups come in the order of for_each_placement over the prefix. Throws OverBudget or Cancelled.
Stream make_stream(const StreamRequest& request, const std::stop_token& stop);

}  // namespace nqueens::join
