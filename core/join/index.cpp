#include "core/join/index.hpp"

#include <utility>

#include "core/join/kernels/kernels.hpp"
#include "core/plan.hpp"

namespace nqueens::join {
namespace {

std::uint32_t slabs_for(std::size_t rows) {
  return static_cast<std::uint32_t>((rows + draft_rows - 1) / draft_rows);
}

}  // namespace

Index::Index(const Kernels& kernels, SlabPool& pool, int n)
    : kernels_(kernels), pool_(pool), n_(n), slab_bytes_(kernels.vector_bytes * 2 * n) {
  for (std::size_t slot = 0; slot < kernels.vector_bytes; ++slot) {
    byte_of_slot_[slot] = static_cast<std::uint8_t>(byte_of_slot(slot, kernels.vector_bytes));
  }
}

std::size_t Index::probe_slab_bytes() const {
  return slab_bytes_ + kernels_.lanes() * sizeof(std::uint16_t);
}

std::size_t Index::slots() const { return blocks_ * kernels_.vector_bytes; }

std::size_t Index::column_of(std::size_t slot) const {
  const std::size_t in_block = slot & (kernels_.vector_bytes - 1);
  return slot - in_block + byte_of_slot_[in_block];
}

void Index::list(const Source& source, const CellWindow& cells, std::size_t byte_limit) {
  drop_slabs();
  PlacementList& all = lists_[0];
  all.size = 0;
  std::vector<std::uint32_t> lengths(cells.size() + 1);  // the last is for those outside
  source([&](const PlacementList& batch) {
    if (all.size * bytes_per_placement > byte_limit) throw OverBudget();
    all.reserve(all.size + batch.size);
    std::size_t size = all.size;
    for (std::size_t i = 0; i < batch.size; ++i) {
      const std::size_t cell = std::min(cells.find(batch.labels[i]), cells.size());
      all.sums[size] = batch.sums[i];
      all.differences[size] = batch.differences[i];
      all.labels[size] = static_cast<std::uint32_t>(cell);
      ++lengths[cell];
      size += cell < cells.size() ? 1 : 0;
    }
    all.size = size;
  });
  lengths.pop_back();
  number_columns(lengths);
}

void Index::number_columns(const std::vector<std::uint32_t>& lengths) {
  cell_of_column_.clear();
  for (std::size_t cell = 0; cell < lengths.size(); ++cell) {
    if (lengths[cell] > 0) cell_of_column_.push_back(static_cast<Cell>(cell));
  }
  std::ranges::sort(cell_of_column_, std::greater(), [&](Cell cell) { return lengths[cell]; });
  blocks_ = (cell_of_column_.size() + kernels_.vector_bytes - 1) / kernels_.vector_bytes;

  std::vector<std::uint32_t> slot_of_cell(lengths.size());
  for (std::uint32_t slot = 0; slot < slots(); ++slot) {
    if (column_of(slot) < cell_of_column_.size())
      slot_of_cell[cell_of_column_[column_of(slot)]] = slot;
  }
  for (std::uint32_t& label : std::span(lists_[0].labels.data(), lists_[0].size)) {
    label = slot_of_cell[label];
  }
}

void Index::drop_slabs() {
  prefix_lines_.reset();
  pool_.give_back(chunks_);
  tally_slabs_.clear();
  probe_slabs_.clear();
  tally_starts_.assign(1, 0);
  tally_rows_.clear();
  probe_starts_.assign(1, 0);
}

void Index::filter(QuarterRows prefix, std::size_t least_fill, const std::stop_token& stop) {
  LineSet lines = 0;
  for (const QuarterRow& row : prefix) lines |= 1U << row.line;
  if (prefix_lines_ == lines) return;
  drop_slabs();
  least_fill_ = least_fill;
  add_groups(prefix, 0, {}, stop);
  tally_starts_.resize(tally_starts_.size() + blocks_, tally_starts_.back());
  probe_starts_.push_back(probe_starts_.back());
  prefix_lines_ = lines;
}

// The walk of for_each_placement, which shares each queen's filtering among the prefixes below it.
void Index::add_groups(QuarterRows prefix, std::size_t depth, Placement placed,
                       const std::stop_token& stop) {
  throw_if_stopped(stop);
  if (depth == prefix.size()) return add_group(lists_[depth]);
  for (const int column : bits_of(prefix[depth].free(placed))) {
    const Placement queen = prefix[depth].queen(column);
    lists_[depth + 1].clear_and_reserve(lists_[depth].size);
    kernels_.filter(lists_[depth], queen, lists_[depth + 1]);
    add_groups(prefix, depth + 1, placed | queen, stop);
  }
}

void Index::add_group(const PlacementList& survivors) {
  if (least_fill_ > kernels_.lanes()) {
    tally_starts_.resize(tally_starts_.size() + blocks_, tally_starts_.back());
    add_probe_slabs(survivors);
  } else {
    add_tally_slabs(survivors);
    add_probe_slabs(leftovers_);
  }
  probe_starts_.push_back(static_cast<std::uint32_t>(probe_slabs_.size()));
}

// The drafts of all blocks lie side by side, and a slot's placements go down its rows in turn.
// Taking turns and writing are separate passes, so that no load waits for the address of a store.
void Index::add_tally_slabs(const PlacementList& survivors) {
  const std::size_t width = slots();
  const std::size_t size = survivors.size;
  lengths_.assign_zeros(width);
  turns_.reserve(size);
  for (std::size_t i = 0; i < size; ++i) turns_[i] = lengths_[survivors.labels[i]]++;

  std::size_t height = 0;
  for (std::size_t first = 0; first < width; first += kernels_.vector_bytes) {
    const BlockDepth depth =
        kernels_.measure_block(&lengths_[first], kernels_.tally_step, least_fill_);
    tally_rows_.push_back(depth.tallied);
    tally_starts_.push_back(tally_starts_.back() + slabs_for(depth.tallied));
    height = std::max(height, slabs_for(depth.longest) * draft_rows);
  }

  draft_sums_.reserve(height * width);
  draft_differences_.reserve(height * width);
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t place = turns_[i] * width + survivors.labels[i];
    const std::uint32_t differences = survivors.differences[i];
    draft_sums_[place] = survivors.sums[i];
    draft_differences_[place] = differences;
  }

  leftovers_.clear_and_reserve(size);
  for (std::size_t block = 0; block < blocks_; ++block) {
    finish_block(block * kernels_.vector_bytes, tally_rows_[tally_rows_.size() - blocks_ + block]);
  }
}

// Makes slabs of the block's first rows, and moves what lies below them to leftovers_.
void Index::finish_block(std::size_t first_slot, std::size_t rows) {
  const std::size_t width = slots();
  for (std::size_t row = 0; row < rows; row += draft_rows) {
    const std::size_t corner = row * width + first_slot;
    std::uint8_t* const slab = allocate(slab_bytes_);
    kernels_.transpose({&draft_sums_[corner], &draft_differences_[corner], width,
                        &lengths_[first_slot], static_cast<std::uint32_t>(row)},
                       n_, slab);
    tally_slabs_.push_back(slab);
  }
  if (least_fill_ == 1) return;
  for (std::size_t slot = first_slot; slot < first_slot + kernels_.vector_bytes; ++slot) {
    for (std::size_t row = rows; row < lengths_[slot]; ++row) {
      leftovers_.sums[leftovers_.size] = draft_sums_[row * width + slot];
      leftovers_.differences[leftovers_.size] = draft_differences_[row * width + slot];
      leftovers_.labels[leftovers_.size++] = static_cast<std::uint32_t>(slot);
    }
  }
}

// A stretch of a list is a draft as it stands, filled row by row.
void Index::add_probe_slabs(const PlacementList& placements) {
  const std::size_t width = kernels_.vector_bytes;
  const std::size_t lanes = kernels_.lanes();
  const int width_shift = std::countr_zero(width);
  for (std::size_t first = 0; first < placements.size; first += lanes) {
    const std::size_t size = std::min(lanes, placements.size - first);
    alignas(max_vector_bytes) std::array<std::uint32_t, max_vector_bytes> lengths;
    std::fill_n(lengths.begin(), width, size >> width_shift);
    std::fill_n(lengths.begin(), size & (width - 1), (size >> width_shift) + 1);
    std::uint8_t* const slab = allocate(probe_slab_bytes());
    kernels_.transpose(
        {&placements.sums[first], &placements.differences[first], width, lengths.data(), 0}, n_,
        slab);
    auto* const columns = reinterpret_cast<std::uint16_t*>(slab + slab_bytes_);
    kernels_.label_lanes(&placements.labels[first], columns);
    probe_slabs_.push_back(slab);
  }
}

std::uint8_t* Index::allocate(std::size_t bytes) {
  if (chunks_.empty() || chunk_used_ + bytes > pool_.chunk_size()) {
    chunks_.push_back(pool_.take());
    chunk_used_ = 0;
  }
  return &chunks_.back()[std::exchange(chunk_used_, chunk_used_ + bytes)];
}

}  // namespace nqueens::join
