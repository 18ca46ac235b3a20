#include "core/join/matcher.hpp"

#include "core/stop.hpp"

namespace nqueens::join {

void Sieve::start(ListView placements, QuarterRows prefix) {
  prefix_ = prefix;
  after_[0] = placements;
  is_first_ = true;
}

ListView Sieve::survivors(const Leaf& leaf) {
  const std::size_t depth = std::max<std::size_t>(prefix_.size(), 1);
  std::size_t level = is_first_ ? 0 : std::countr_zero(leaf.columns ^ columns_) / 4;
  for (; level < depth; ++level) {
    const auto column = static_cast<int>(leaf.columns >> 4 * level & 15);
    const Placement queen = prefix_.empty() ? Placement{} : prefix_[level].queen(column);
    after_[level + 1] = lists_[level].room_for(after_[level].size);
    after_[level + 1].size = kernels_.filter(after_[level], queen, after_[level + 1]);
  }
  is_first_ = false;
  columns_ = leaf.columns;
  return after_[depth];
}

Matcher::Matcher(const Kernels& kernels, int n) : kernels_(kernels), n_(n), sieve_(kernels) {
  const std::size_t bytes = kernels.unit.bytes;
  slabs_.reserve(slabs_at_once * planes_per_slab * bytes);
  masks_.reserve(slabs_at_once * masks_per_slab * bytes);
  for (std::size_t cell = 0; cell < kernels.unit.block_cells; ++cell) {
    const std::size_t byte = cell % bytes;
    place_of_cell_[cell] =
        static_cast<std::uint32_t>(cell - byte + byte % 4 * bytes / 4 + byte / 4);
  }
}

void Matcher::prepare_tally(Tables tables, std::size_t cells, std::size_t longest_cell) {
  const std::size_t block_cells = kernels_.unit.block_cells;
  tables_ = tables;
  started_.assign(Tables::size(tables.rows, cells) / block_cells, 0);
  longest_cell_ = longest_cell;
  if (const std::size_t size = tables.rows * block_cells; size > counts_size_ || !is_clean_) {
    counts_size_ = 0;
    counts_.assign(size, 0);
    counts_size_ = size;
    is_clean_ = true;
  }
}

Block Matcher::block_at(std::size_t first_cell) {
  return {counts_.data(), tables_.at(0, first_cell),
          &started_[first_cell / kernels_.unit.block_cells * tables_.rows]};
}

// Stacks each cell's placements in its own column. Returns the height of the tallest.
std::size_t Matcher::fill_draft(ListView placements) {
  const auto block_cells = static_cast<std::uint32_t>(kernels_.unit.block_cells);
  const std::size_t most_rows = round_up(std::min(placements.size, longest_cell_), draft_rows);
  if (const std::size_t size = most_rows * block_cells; size > draft_size_) {
    draft_size_ = 0;
    draft_sums_.assign(2 * size, unused_place);
    draft_differences_.assign(2 * size, unused_place);
    draft_size_ = 2 * size;
  }
  std::uint32_t* const sums = draft_sums_.data();
  std::uint32_t* const differences = draft_differences_.data();
  std::array next = place_of_cell_;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < placements.size; ++i) {
    std::uint32_t& next_of_cell = next[placements.labels[i] & (block_cells - 1)];
    const std::uint32_t place = next_of_cell;
    next_of_cell = place + block_cells;
    sums[place] = placements.sums[i];
    differences[place] = placements.differences[i];
  }
  std::uint32_t furthest = 0;
  for (const std::uint32_t place : next) furthest = std::max(furthest, place);
  return furthest >> std::countr_zero(block_cells);
}

void Matcher::tally(const Program& program, const Group& group, ListView placements,
                    std::size_t first_cell, const std::stop_token& stop) {
  const VectorUnit unit = kernels_.unit;
  const std::size_t most_rows = unit.most_tally_rows();
  const Block block = block_at(first_cell);
  is_clean_ = false;
  sieve_.start(placements, group.prefix);
  for (const Leaf& leaf : program.leaves) {
    throw_if_stopped(stop);
    const LeafWork work{&program, &leaf, slabs_.data(), masks_.data()};
    const std::size_t height = fill_draft(sieve_.survivors(leaf));
    for (std::size_t first_row = 0; first_row < height; first_row += most_rows) {
      const std::size_t rows = std::min(height - first_row, most_rows);
      std::size_t slabs = 0;
      for (std::size_t row = first_row; row < first_row + rows; row += draft_rows) {
        for (std::size_t cell = 0; cell < unit.block_cells; cell += unit.bytes) {
          const std::size_t place = row * unit.block_cells + cell;
          kernels_.transpose(&draft_sums_[place], &draft_differences_[place], unit.block_cells, n_,
                             slab(slabs++));
        }
      }
      kernels_.tally(work, rows, block);
    }
  }
}

void Matcher::flush(const Group& group, std::size_t first_cell) {
  const Block block = block_at(first_cell);
  for (const Stream& stream : group.streams) {
    kernels_.flush(block, stream.first_row, stream.table_rows());
  }
  is_clean_ = true;
}

void Matcher::finish_tally(std::span<const Stream> streams, const std::stop_token& stop) {
  for (std::size_t number = 0; number < started_.size() / tables_.rows; ++number) {
    throw_if_stopped(stop);
    const Block block = block_at(number * kernels_.unit.block_cells);
    for (const Stream& stream : streams) {
      // A stream's rows are flushed together, so they have all been started or none has.
      if (block.started[stream.first_row] != 0) continue;
      kernels_.flush(block, stream.first_row, stream.table_rows());
    }
  }
}

// Here the list itself serves as the drafts, one after another.
void Matcher::probe(const Program& program, const Group& group, ListView placements, Tables tables,
                    const std::stop_token& stop) {
  const std::size_t bytes = kernels_.unit.bytes;
  const std::size_t lanes = draft_rows * bytes;
  sieve_.start(placements, group.prefix);
  for (const Leaf& leaf : program.leaves) {
    const LeafWork work{&program, &leaf, slabs_.data(), masks_.data()};
    const ListView list = sieve_.survivors(leaf);
    const std::size_t end = round_up(list.size, lanes);
    std::fill(list.sums + list.size, list.sums + end, unused_place);
    std::fill(list.differences + list.size, list.differences + end, unused_place);
    for (std::size_t first = 0; first < end;) {
      throw_if_stopped(stop);
      const std::size_t left = (end - first) / lanes;
      const std::size_t slabs = left / divide_up(left, slabs_at_once);
      const std::uint32_t* const labels = list.labels + first;
      for (std::size_t each = 0; each < slabs; ++each, first += lanes) {
        kernels_.transpose(list.sums + first, list.differences + first, bytes, n_, slab(each));
      }
      kernels_.probe(work, slabs, labels, tables.entries);
    }
  }
}

}  // namespace nqueens::join
