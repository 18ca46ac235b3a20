// Turns a group's streams into programs.
#pragma once

#include <functional>
#include <stop_token>

#include "core/join/job.hpp"
#include "core/join/kernels/kernels.hpp"
#include "core/join/kernels/program.hpp"

namespace nqueens::join {

class Compiler {
 public:
  // The program is valid during the call. Its vectors may be longer than what its leaves use.
  using Consumer = std::function<void(const Program&)>;

  explicit Compiler(const Kernels& kernels) : kernels_(kernels) {}

  // Gives the program in chunks of about `chunk_bytes`, at least one. Returns how many.
  std::size_t compile(const Side& side, const Group& group, std::size_t chunk_bytes,
                      const std::stop_token& stop, const Consumer& consume);

  // The size of the chunk being given, and a copy of it with nothing to spare.
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] Program copy() const;

 private:
  // A stream's rows after the prefix, as lines of the quarter.
  struct Rest {
    std::array<int, most_rows_after_prefix> lines;
    std::uint32_t buckets, first_row, row_of_pass;
    std::size_t tails;  // in `tails_`
    bool has_new_head;
  };

  struct Tails {
    MaskList pairs;
    std::size_t pass = 0;  // in which they were last made, by `passes_begun_`
  };

  void start(const Side& side, const Group& group);
  void add_leaf(Placement prefix, std::uint64_t columns);
  void list_squares(Placement prefix);
  void add_masks(const Rest& rest, bool is_first);
  void add_pairs(int first_line, int second_line, std::size_t first_number, MaskList& pairs);
  void clear();

  const Kernels& kernels_;
  const Side* side_ = nullptr;
  std::vector<QuarterRow> later_rows_;  // those that any stream has after the prefix
  std::vector<Rest> rests_;
  std::vector<MaskList> squares_{max_lines};  // by line. They are too large for a stack
  MaskList heads_;
  std::vector<Tails> tails_;
  std::size_t pairs_at_once_ = 0, passes_begun_ = 0;
  bool are_heads_first_ = false;  // among the masks of the pass
  Program program_;
  std::size_t steps_ = 0, instructions_ = 0;  // in use
};

}  // namespace nqueens::join
