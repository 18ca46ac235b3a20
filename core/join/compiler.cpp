#include "core/join/compiler.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/stop.hpp"

namespace nqueens::join {
namespace {

template <class Visit>
void for_each_leaf(QuarterRows prefix, std::size_t depth, Placement placed, std::uint64_t columns,
                   const Visit& visit) {
  if (depth == prefix.size()) return visit(placed, columns);
  for (const int column : bits_of(prefix[depth].free(placed))) {
    for_each_leaf(prefix, depth + 1, placed | prefix[depth].queen(column),
                  columns | static_cast<std::uint64_t>(column) << 4 * depth, visit);
  }
}

template <class T>
T* room_in(std::vector<T>& items, std::size_t used, std::size_t more) {
  if (items.size() < used + more) {
    const std::size_t size = used + used / 4 + 2 * more;
    items.reserve(size);  // or the vector would double
    items.resize(size);
  }
  return items.data() + used;
}

}  // namespace

std::size_t Compiler::compile(const Side& side, const Group& group, std::size_t part_bytes,
                              const std::stop_token& stop, const Consumer& consume) {
  start(side, group);
  std::size_t parts = 1;
  for_each_leaf(group.prefix, 0, {}, 0, [&](Placement prefix, std::uint64_t columns) {
    throw_if_stopped(stop);
    if (bytes() > part_bytes) {
      consume(program_);
      clear();
      ++parts;
    }
    add_leaf(prefix, columns);
  });
  consume(program_);
  return parts;
}

std::size_t Compiler::bytes() const {
  return entries_ * sizeof(Entry) + steps_ * sizeof(Step) + program_.passes.size() * sizeof(Pass) +
         program_.leaves.size() * sizeof(Leaf);
}

Program Compiler::copy() const {
  const Step* const steps = program_.steps.data();
  const Entry* const entries = program_.entries.data();
  return {program_.rows_after_prefix,
          program_.leaves,
          program_.passes,
          {steps, steps + steps_},
          {entries, entries + entries_ + entries_ahead}};
}

void Compiler::clear() {
  program_.leaves.clear();
  program_.passes.clear();
  steps_ = entries_ = 0;
  room_in(program_.entries, 0, entries_ahead);
}

// Neighbouring streams with the same head rows share the masks of their heads. They also share a
// pass, unless each needs masks for its own tails.
void Compiler::start(const Side& side, const Group& group) {
  clear();
  side_ = &side;
  rests_.clear();
  LineSet prefix = 0;
  for (const QuarterRow& row : group.prefix) prefix |= 1U << row.line;
  program_.rows_after_prefix = std::popcount(group.streams[0].rows ^ prefix);
  if (program_.rows_after_prefix < least_rows_after_prefix ||
      program_.rows_after_prefix > most_rows_after_prefix) {
    throw std::logic_error("the join was given a prefix of the wrong length");
  }

  LineSet later = 0;
  for (const Stream& stream : group.streams) {
    later |= stream.rows ^ prefix;
    // A table has fewer rows than half a pass, so it fits in one that starts at most that far back.
    const auto first_row = static_cast<std::uint32_t>(stream.first_row);
    const auto row_of_pass = static_cast<std::uint32_t>(first_row & ~(max_rows_in_pass / 2 - 1));
    Rest rest{{}, static_cast<std::uint32_t>(stream.cells), first_row, row_of_pass, false, false};
    std::size_t count = 0;
    for (const QuarterRow& each : side.quarter.rows()) {
      if (has_bit(stream.rows ^ prefix, each.line)) rest.lines[count++] = each.line;
    }
    rest.has_new_head =
        program_.has_paired_heads() && (rests_.empty() || rests_.back().lines[0] != rest.lines[0] ||
                                        rests_.back().lines[1] != rest.lines[1]);
    rest.starts_pass = rests_.empty() || rest.has_new_head || program_.has_paired_tails() ||
                       rests_.back().row_of_pass != row_of_pass;
    rests_.push_back(rest);
  }
  later_rows_ = side.quarter.rows(later);
}

void Compiler::add_leaf(Placement prefix, std::uint64_t columns) {
  Leaf leaf{.columns = columns,
            .first_step = static_cast<std::uint32_t>(steps_),
            .square_steps = 0,
            .first_pass = static_cast<std::uint32_t>(program_.passes.size()),
            .passes = 0,
            .first_entry = static_cast<std::uint32_t>(entries_)};
  list_squares(prefix);
  leaf.square_steps = static_cast<std::uint32_t>(steps_) - leaf.first_step;

  // The later rows use other columns than the prefix, so adding theirs is the same as ORing them.
  const Cell* const cell_of = side_->cells->cell_of.data() + prefix.columns;
  const bool paired_heads = program_.has_paired_heads();
  const bool paired_tails = program_.has_paired_tails();
  for (const Rest& rest : rests_) {
    if (rest.starts_pass) program_.passes.push_back({0, 0, 0, rest.row_of_pass});
    Pass& pass = program_.passes.back();
    if (rest.has_new_head) pass.head_steps = add_pairs(rest.lines[0], rest.lines[1], heads_);
    if (paired_tails) pass.tail_steps = add_pairs(rest.lines[2], rest.lines[3], tails_);
    const MaskList& tails = paired_tails ? tails_ : squares_[rest.lines[paired_heads ? 2 : 1]];
    pass.entries += add_entries(paired_heads ? heads_ : squares_[rest.lines[0]], tails, cell_of,
                                rest.cells, rest.first_row - pass.first_row);
  }

  leaf.passes = static_cast<std::uint32_t>(program_.passes.size()) - leaf.first_pass;
  if (entries_ > leaf.first_entry) return program_.leaves.push_back(leaf);
  steps_ = leaf.first_step;
  program_.passes.resize(leaf.first_pass);
}

// A square's mask comes from the slab's planes for its two diagonals.
void Compiler::list_squares(Placement prefix) {
  Step* const steps = room_in(program_.steps, steps_, max_masks);
  std::uint32_t mask = 0;
  for (const QuarterRow row : later_rows_) {
    MaskList& squares = squares_[row.line];
    std::size_t size = 0;
    for (const int column : bits_of(row.free(prefix))) {
      const Placement queen = row.queen(column);
      squares.sums[size] = queen.sums;
      squares.differences[size] = queen.differences;
      squares.words[size++] = queen.columns << 16 | mask;
      steps[mask++] = {static_cast<std::uint8_t>(row.first_sum + column),
                       static_cast<std::uint8_t>(max_count_size + row.first_difference + column)};
    }
    squares.close(size);
  }
  steps_ += mask;
}

std::uint8_t Compiler::add_pairs(int first_line, int second_line, MaskList& pairs) {
  kernels_.pair_squares(squares_[first_line], squares_[second_line], pairs,
                        room_in(program_.steps, steps_, MaskList::room));
  steps_ += pairs.size;
  return static_cast<std::uint8_t>(pairs.size);  // at most 16 × 15
}

// The kernel leaves each entry's columns where its row belongs. This swaps them for the row, and
// drops the entries whose cell is not wanted.
std::uint32_t Compiler::add_entries(const MaskList& heads, const MaskList& tails,
                                    const Cell* cell_of, std::uint32_t cells,
                                    std::uint32_t first_row) {
  Entry* const entries =
      room_in(program_.entries, entries_, heads.size * tails.size + entries_ahead);
  const std::size_t found = kernels_.pair_up(heads, tails, entries);
  std::size_t kept = 0;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < found; ++i) {
    const Entry entry = entries[i];
    const std::uint32_t cell = cell_of[row_of(entry)];
    entries[kept] = (first_row + cell) << 16 | (entry & 0xFFFF);
    kept += cell < cells ? 1 : 0;
  }
  entries_ += kept;
  return static_cast<std::uint32_t>(kept);
}

}  // namespace nqueens::join
