#include "core/join/index.hpp"

#include <utility>

#include "core/join/kernels/kernels.hpp"
#include "core/plan.hpp"

namespace nqueens::join {
namespace {

constexpr std::uint32_t lanes_per_column = 8;
constexpr std::uint32_t attacks_everything = ~std::uint32_t{0};

// The list itself, its filtered copies, and the drafts made from them.
constexpr std::size_t bytes_per_placement = 24;

}  // namespace

Index::Index(const Kernels& kernels, SlabPool& pool, int n)
    : kernels_(kernels), pool_(pool), slab_bytes_(kernels.vector_bytes * 2 * n) {}

void Index::list(QuarterRows rows, const CellWindow& cells, std::size_t byte_limit,
                 PlacementMaker& maker, const std::stop_token& stop) {
  drop_slabs();
  PlacementList& all = lists_[0];
  all.size = 0;
  std::vector<std::uint32_t> lengths(cells.size() + 1);  // the last is for those outside
  maker.make(rows, {}, stop, [&](const PlacementList& batch) {
    if (all.size * bytes_per_placement > byte_limit) throw OverBudget();
    all.reserve(all.size + batch.size);
    std::size_t size = all.size;
    for (std::size_t i = 0; i < batch.size; ++i) {
      const std::size_t cell = std::min(cells.find(batch.columns[i]), cells.size());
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
  for (Cell cell = 0; cell < lengths.size(); ++cell) {
    if (lengths[cell] > 0) cell_of_column_.push_back(cell);
  }
  std::ranges::sort(cell_of_column_, std::greater(), [&](Cell cell) { return lengths[cell]; });
  blocks_ = (cell_of_column_.size() + kernels_.vector_bytes - 1) / kernels_.vector_bytes;

  std::vector<std::uint32_t> column_of_cell(lengths.size());
  for (std::uint32_t column = 0; column < cell_of_column_.size(); ++column) {
    column_of_cell[cell_of_column_[column]] = column;
  }
  for (std::uint32_t& label : std::span(lists_[0].labels.data(), lists_[0].size)) {
    label = column_of_cell[label];
  }
}

void Index::drop_slabs() {
  prefix_lines_.reset();
  pool_.give_back(chunks_);
  tally_slabs_.clear();
  probe_slabs_.clear();
  tally_starts_.assign(1, 0);
  probe_starts_.assign(1, 0);
}

void Index::filter(QuarterRows prefix, std::size_t least_fill, const std::stop_token& stop) {
  LineSet lines = 0;
  for (const QuarterRow& row : prefix) lines |= 1U << row.line;
  if (prefix_lines_ == lines) return;
  drop_slabs();
  least_fill_ = least_fill;
  add_groups(prefix, 0, {}, stop);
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
    add_tally_slabs(survivors, plan_tally_slabs(survivors));
    add_probe_slabs(leftovers_);
  }
  probe_starts_.push_back(static_cast<std::uint32_t>(probe_slabs_.size()));
}

// Gives each block slabs for as long as they are full enough, and returns how many that makes.
std::size_t Index::plan_tally_slabs(const PlacementList& survivors) {
  const std::size_t width = kernels_.vector_bytes;
  lengths_.assign_zeros(blocks_ * width);
  for (const std::uint32_t column : std::span(survivors.labels.data(), survivors.size)) {
    ++lengths_[column];
  }
  const std::uint32_t first = tally_starts_.back();
  for (std::size_t block = 0; block < blocks_; ++block) {
    tally_starts_.push_back(tally_starts_.back() +
                            kernels_.full_slabs(&lengths_[block * width], least_fill_));
  }
  return tally_starts_.back() - first;
}

// Drafts the planned slabs, and puts what does not fit into leftovers_.
void Index::add_tally_slabs(const PlacementList& survivors, std::size_t slabs) {
  const std::size_t lanes = kernels_.lanes();
  const std::size_t words = lanes / draft_vectors;
  const int block_shift = std::countr_zero(kernels_.vector_bytes);
  const std::uint32_t* const starts = &tally_starts_[tally_starts_.size() - 1 - blocks_];

  // One more draft takes the writes of the leftovers, so that the loop has no branch.
  drafts_.reserve((slabs + 1) * 2 * lanes);
  std::fill_n(drafts_.data(), slabs * 2 * lanes, attacks_everything);
  leftovers_.clear_and_reserve(survivors.size);
  std::size_t left_over = 0;
  for (std::size_t i = 0; i < survivors.size; ++i) {
    const std::uint32_t column = survivors.labels[i];
    const std::uint32_t block = column >> block_shift;
    const std::uint32_t byte = column - (block << block_shift);
    const std::uint32_t turn = --lengths_[column];
    const std::uint32_t slab = starts[block] + turn / lanes_per_column;
    const bool fits = slab < starts[block + 1];
    const std::size_t vector = byte % 4 * lanes_per_column + turn % lanes_per_column;
    std::uint32_t* const draft = &drafts_[(fits ? slab - starts[0] : slabs) * 2 * lanes];
    draft[vector * words + byte / 4] = leftovers_.sums[left_over] = survivors.sums[i];
    draft[lanes + vector * words + byte / 4] = leftovers_.differences[left_over] =
        survivors.differences[i];
    leftovers_.labels[left_over] = column;
    left_over += fits ? 0 : 1;
  }
  leftovers_.size = left_over;

  for (std::size_t slab = 0; slab < slabs; ++slab) {
    const std::uint32_t* const draft = &drafts_[slab * 2 * lanes];
    tally_slabs_.push_back(transpose(draft, draft + lanes));
  }
}

void Index::add_probe_slabs(const PlacementList& placements) {
  const std::size_t lanes = kernels_.lanes();
  for (std::size_t first = 0; first < placements.size; first += lanes) {
    const std::size_t size = std::min(lanes, placements.size - first);
    const std::uint32_t* sums = &placements.sums[first];
    const std::uint32_t* differences = &placements.differences[first];
    if (size < lanes) {
      drafts_.reserve(2 * lanes);
      std::fill_n(drafts_.data(), 2 * lanes, attacks_everything);
      std::copy_n(std::exchange(sums, &drafts_[0]), size, &drafts_[0]);
      std::copy_n(std::exchange(differences, &drafts_[lanes]), size, &drafts_[lanes]);
    }
    auto* const columns = reinterpret_cast<std::uint16_t*>(allocate(lanes * sizeof(std::uint16_t)));
    std::transform(&placements.labels[first], &placements.labels[first + size], columns,
                   [](std::uint32_t label) { return static_cast<std::uint16_t>(label); });
    probe_slabs_.push_back({transpose(sums, differences), columns});
  }
}

Index::Slab Index::transpose(const std::uint32_t* sums, const std::uint32_t* differences) {
  std::uint8_t* const slab = allocate(slab_bytes_);
  const std::size_t planes = slab_bytes_ / 2 / kernels_.vector_bytes;
  kernels_.transpose(sums, planes, slab);
  kernels_.transpose(differences, planes, slab + slab_bytes_ / 2);
  return slab;
}

std::uint8_t* Index::allocate(std::size_t bytes) {
  if (chunks_.empty() || chunk_used_ + bytes > SlabPool::chunk_bytes) {
    chunks_.push_back(pool_.take());
    chunk_used_ = 0;
  }
  return &chunks_.back()[std::exchange(chunk_used_, chunk_used_ + bytes)];
}

}  // namespace nqueens::join
