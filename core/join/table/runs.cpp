#include "core/join/table/runs.hpp"

#include <span>

namespace nqueens::join {
namespace {

// A counting sort without branches.
class RunSorter {
 public:
  explicit RunSorter(std::size_t rows) : rows_(rows), rows_used_(rows + 1) {}

  void sort(std::span<Instruction> instructions, Pass& pass);

 private:
  // The instructions of a row that make no longest run make one short run.
  struct Row {
    std::uint32_t short_run, longest_runs;  // where they go
    std::uint32_t in_short_run, unplaced;   // instructions. None is unplaced between two passes
  };

  std::vector<Row> rows_;
  std::vector<std::uint16_t> rows_used_;
  std::vector<Instruction> unsorted_;
};

void RunSorter::sort(std::span<Instruction> instructions, Pass& pass) {
  unsorted_.assign(instructions.begin(), instructions.end());
  std::size_t used = 0;
  for (const Instruction instruction : instructions) {
    rows_used_[used] = static_cast<std::uint16_t>(row_of(instruction));
    used += rows_[row_of(instruction)].unplaced++ == 0 ? 1 : 0;
  }

  // By the length of a run: first its instructions, and then where the next such run goes.
  std::array<std::uint32_t, longest_run> next{};
  for (const std::size_t number : std::span(rows_used_).first(used)) {
    Row& row = rows_[number];
    row.in_short_run = row.unplaced % longest_run;
    next[row.in_short_run] += row.in_short_run;
  }
  auto end = static_cast<std::uint32_t>(instructions.size());
  for (std::size_t length = 1; length < longest_run; ++length) {
    if (length > 1) pass.in_runs[length - 2] = next[length];
    next[length] = end -= next[length];
  }
  pass.in_runs.back() = end;

  std::uint32_t next_longest = 0;
  for (const std::size_t number : std::span(rows_used_).first(used)) {
    Row& row = rows_[number];
    row.short_run = next[row.in_short_run];
    next[row.in_short_run] += row.in_short_run;
    row.longest_runs = next_longest;
    next_longest += row.unplaced - row.in_short_run;
  }
  for (const Instruction instruction : unsorted_) {
    Row& row = rows_[row_of(instruction)];
    const std::uint32_t rank = --row.unplaced;
    const std::uint32_t if_short = row.short_run + rank;
    const std::uint32_t if_longest = row.longest_runs + rank - row.in_short_run;
    const std::uint32_t is_short = -static_cast<std::uint32_t>(rank < row.in_short_run);
    instructions[(if_short & is_short) | (if_longest & ~is_short)] = instruction;
  }
}

}  // namespace

void sort_into_runs(Program& program) {
  Instruction largest = 0;
  for (const Instruction instruction :
       std::span(program.instructions).first(program.instructions.size() - instructions_ahead)) {
    largest = std::max(largest, instruction);
  }
  RunSorter sorter(row_of(largest) + 1);
  Instruction* next = program.instructions.data();
  for (Pass& pass : program.passes) {
    sorter.sort({next, pass.instructions}, pass);
    next += pass.instructions;
  }
}

}  // namespace nqueens::join
