#include "core/join/table/compiler.hpp"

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

struct HeadedStream {
  Stream stream;
  LineSet head;
};

// Each pair of head rows has its masks made anew for every slab, so this looks for few pairs that
// serve all the streams, and puts those with the same pair together. Ties go to rows in the same
// half of the list: any three rows have two such, so 9 pairs serve all 35 triples of seven rows.
std::vector<HeadedStream> choose_heads(const Quarter& quarter, std::vector<Stream> streams,
                                       LineSet prefix) {
  LineSet later = 0;
  for (const Stream& stream : streams) later |= stream.rows ^ prefix;
  const std::vector<QuarterRow> rows = quarter.rows(later);
  const std::size_t half = divide_up(rows.size(), 2);
  std::vector<HeadedStream> headed;
  while (!streams.empty()) {
    LineSet best = 0;
    std::ptrdiff_t best_score = 0;
    for (std::size_t second = 1; second < rows.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        const LineSet pair = 1U << rows[first].line | 1U << rows[second].line;
        const auto has_pair = [&](const Stream& stream) { return (stream.rows & pair) == pair; };
        const auto score =
            2 * std::ranges::count_if(streams, has_pair) + (first / half == second / half ? 1 : 0);
        if (score > best_score) best = pair, best_score = score;
      }
    }
    std::erase_if(streams, [&](const Stream& stream) {
      const bool is_served = (stream.rows & best) == best;
      if (is_served) headed.push_back({stream, best});
      return is_served;
    });
  }
  return headed;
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

std::size_t Compiler::compile(const Side& side, const Group& group, std::size_t chunk_bytes,
                              const std::stop_token& stop, const Consumer& consume) {
  // Growing step by step would leave the outgrown vectors with malloc. Room that is never used
  // takes no memory. The extra quarter is for the leaf that passes the limit.
  program_.instructions.reserve(chunk_bytes / sizeof(Instruction) / 4 * 5);
  start(side, group);
  std::size_t chunks = 1;
  for_each_leaf(group.prefix, 0, {}, 0, [&](Placement prefix, std::uint64_t columns) {
    throw_if_stopped(stop);
    if (bytes() > chunk_bytes) {
      consume(program_);
      clear();
      ++chunks;
    }
    add_leaf(prefix, columns);
  });
  consume(program_);
  return chunks;
}

std::size_t Compiler::bytes() const {
  return instructions_ * sizeof(Instruction) + steps_ * sizeof(Step) +
         program_.passes.size() * sizeof(Pass) + program_.leaves.size() * sizeof(Leaf);
}

Program Compiler::copy() const {
  const Step* const steps = program_.steps.data();
  const Instruction* const instructions = program_.instructions.data();
  return {program_.rows_after_prefix,
          program_.leaves,
          program_.passes,
          {steps, steps + steps_},
          {instructions, instructions + instructions_ + instructions_ahead}};
}

void Compiler::clear() {
  program_.leaves.clear();
  program_.passes.clear();
  steps_ = instructions_ = 0;
  room_in(program_.instructions, 0, instructions_ahead);
}

void Compiler::start(const Side& side, const Group& group) {
  clear();
  side_ = &side;
  rests_.clear();
  pairs_at_once_ = std::min(group.pairs_at_once, max_masks);
  LineSet prefix = 0;
  for (const QuarterRow& row : group.prefix) prefix |= 1U << row.line;
  program_.rows_after_prefix = std::popcount(group.streams[0].rows ^ prefix);
  if (program_.rows_after_prefix < least_rows_after_prefix ||
      program_.rows_after_prefix > most_rows_after_prefix) {
    throw std::logic_error("the join was given a prefix of the wrong length");
  }

  LineSet later = 0;
  std::vector<std::pair<int, int>> tail_lines;
  for (const auto& [stream, head] : choose_heads(side.quarter, group.streams, prefix)) {
    later |= stream.rows ^ prefix;
    // A table has fewer rows than half a pass, so it fits in one that starts at most that far back.
    const auto first_row = static_cast<std::uint32_t>(stream.first_row);
    const auto row_of_pass = static_cast<std::uint32_t>(first_row & ~(max_rows_in_pass / 2 - 1));
    Rest rest{{}, static_cast<std::uint32_t>(stream.buckets), first_row, row_of_pass, 0, false};
    std::size_t count = 0;
    for (const LineSet lines : {head, stream.rows ^ prefix ^ head}) {
      for (const int line : bits_of(lines)) rest.lines[count++] = line;
    }
    rest.has_new_head =
        program_.has_paired_heads() && (rests_.empty() || rests_.back().lines[0] != rest.lines[0] ||
                                        rests_.back().lines[1] != rest.lines[1]);
    const std::pair tail{rest.lines[2], rest.lines[3]};
    rest.tails = std::ranges::find(tail_lines, tail) - tail_lines.begin();
    if (rest.tails == tail_lines.size()) tail_lines.push_back(tail);
    rests_.push_back(rest);
  }
  tails_.resize(std::max(tails_.size(), tail_lines.size()));
  later_rows_ = side.quarter.rows(later);
}

void Compiler::add_leaf(Placement prefix, std::uint64_t columns) {
  Leaf leaf{.columns = columns,
            .first_step = static_cast<std::uint32_t>(steps_),
            .square_steps = 0,
            .first_pass = static_cast<std::uint32_t>(program_.passes.size()),
            .passes = 0,
            .first_instruction = static_cast<std::uint32_t>(instructions_)};
  list_squares(prefix);
  leaf.square_steps = static_cast<std::uint32_t>(steps_) - leaf.first_step;

  // The later rows use other columns than the prefix, so adding theirs is the same as ORing them.
  const Bucket* const bucket_of = side_->buckets->bucket_of.data() + prefix.columns;
  const bool paired_heads = program_.has_paired_heads();
  const bool paired_tails = program_.has_paired_tails();
  for (const Rest& rest : rests_) {
    add_masks(rest, &rest == rests_.data());
    Pass& pass = program_.passes.back();
    const MaskList& tails =
        paired_tails ? tails_[rest.tails].pairs : squares_[rest.lines[paired_heads ? 2 : 1]];
    const MaskList& heads = paired_heads ? heads_ : squares_[rest.lines[0]];
    const std::size_t added =
        kernels_.pair_up(heads, tails, {bucket_of, rest.buckets, rest.first_row - pass.first_row},
                         room_in(program_.instructions, instructions_,
                                 heads.size * tails.size + instructions_ahead));
    pass.instructions += static_cast<std::uint32_t>(added);
    instructions_ += added;
  }

  leaf.passes = static_cast<std::uint32_t>(program_.passes.size()) - leaf.first_pass;
  if (instructions_ > leaf.first_instruction) return program_.leaves.push_back(leaf);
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
      squares.words[size++] = queen.columns << 16 | mask << 8 | mask;
      steps[mask++] = {static_cast<std::uint8_t>(row.first_sum + column),
                       static_cast<std::uint8_t>(max_count_size + row.first_difference + column)};
    }
    squares.close(size);
  }
  steps_ += mask;
}

// Streams share a pass, and its masks, for as long as those surely fit.
void Compiler::add_masks(const Rest& rest, bool is_first) {
  const auto [head, second_head, tail, second_tail] = rest.lines;
  Tails& tails = tails_[rest.tails];
  bool needs_heads = rest.has_new_head;
  const auto needs_tails = [&] {
    return program_.has_paired_tails() && tails.pass != passes_begun_;
  };
  const std::size_t most_new =
      (needs_heads ? squares_[head].size * squares_[second_head].size : 0) +
      (needs_tails() ? squares_[tail].size * squares_[second_tail].size : 0);
  const auto masks = [&] { return program_.passes.back().kept + program_.passes.back().steps; };
  const bool starts_pass = is_first || rest.row_of_pass != program_.passes.back().first_row ||
                           (most_new > 0 && masks() + most_new > pairs_at_once_);
  if (starts_pass) {
    needs_heads = program_.has_paired_heads() && (needs_heads || !are_heads_first_);
    const bool keeps_heads = program_.has_paired_heads() && !needs_heads;
    const auto kept = static_cast<std::uint8_t>(keeps_heads ? heads_.size : 0);
    program_.passes.push_back({kept, kept, 0, 0, rest.row_of_pass});
    ++passes_begun_;
  }
  Pass& pass = program_.passes.back();
  if (needs_heads) {
    add_pairs(head, second_head, masks(), heads_);
    are_heads_first_ = starts_pass;
    if (starts_pass) pass.first_heads = static_cast<std::uint8_t>(heads_.size);  // at most 16 × 15
  }
  if (needs_tails()) {
    add_pairs(tail, second_tail, masks() - pass.first_heads, tails.pairs);
    tails.pass = passes_begun_;
  }
}

void Compiler::add_pairs(int first_line, int second_line, std::size_t first_number,
                         MaskList& pairs) {
  kernels_.pair_squares(squares_[first_line], squares_[second_line],
                        static_cast<std::uint32_t>(first_number), pairs,
                        room_in(program_.steps, steps_, MaskList::room));
  steps_ += pairs.size;
  program_.passes.back().steps += static_cast<std::uint16_t>(pairs.size);
}

}  // namespace nqueens::join
