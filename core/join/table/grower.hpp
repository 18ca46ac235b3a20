// Fills strips of a job's tables by growing, which is quick where few placements match.
//
// The streamed placements are never listed. Instead a *state* begins as an empty board for one
// indexed bucket, and gets a queen for one row after another: first the indexed rows, then the
// streamed ones along the RowTree. A state with no free square in its next row dies, and with it
// all that would have followed. A state that gets through a stream's last row is one match.
//
//     for each sheaf of 16 indexed buckets
//       grow its states, and count the matches by stream, indexed bucket and streamed columns
//       harvest the counts: copy those of the wanted columns into the tables
#pragma once

#include <random>
#include <stop_token>
#include <vector>

#include "core/join/kernels/kernels.hpp"
#include "core/join/table/row_tree.hpp"

namespace nqueens::join {

class Grower {
 public:
  // Streams are taken a few at a time if their counts would need more than `count_bytes`.
  Grower(const Kernels& kernels, std::size_t count_bytes)
      : kernels_(kernels), count_bytes_(count_bytes) {}

  void fill(const Job& job, std::span<const std::size_t> strips, Tables tables,
            const std::stop_token& stop);

  // The seconds that `fill` would take, scaled up from one random sheaf, which is cut into more
  // than `least_samples` samples. The tables are spoilt.
  double sample_seconds(const Job& job, std::span<const std::size_t> strips, double least_samples,
                        Tables tables, std::mt19937_64& random, const std::stop_token& stop);

 private:
  // A row at one place in the order of growing. States wait there until they are enough to keep the
  // vectors full, however few of their parents had a child.
  struct Stage {
    GrowingRow next;
    std::size_t depth;  // the queens of its children
    std::size_t first_child, next_sibling;
    ListView waiting = {};
  };

  // What a stream has counted in the sheaf so far, beside its bytes.
  struct Yield {
    bool has_matches = false;
    std::vector<std::uint32_t> carries;
  };

  // Calls visit() with `streams_` and `stages_` set for each batch of the job's streams.
  template <class Visit>
  void for_each_batch(const Job& job, const std::stop_token& stop, const Visit& visit);
  void list_harvest_rows();

  void list_stages();

  void grow_sheaf(std::size_t first_bucket);
  void grow_buckets(std::span<const LineSet> column_sets);
  void empty_stages_from(std::size_t first_stage);
  void feed(std::size_t first_stage, ListView parents);
  void sweep(std::size_t number);

  void harvest_sheaf(std::size_t first_bucket, Tables tables);
  void add_carry(const Stream& stream, std::uint32_t place, Tables sheaf) const;

  [[nodiscard]] std::uint8_t* counts_of(std::size_t stream) const {
    return counts_.data() + stream * sheaf_width * harvest_.places;
  }

  const Kernels& kernels_;
  std::size_t count_bytes_;

  // The job in hand.
  const Job* job_ = nullptr;
  const std::stop_token* stop_ = nullptr;
  std::vector<QuarterRow> indexed_rows_;
  int indexed_bits_ = 0, streamed_bits_ = 0;  // for the columns in a label
  std::span<const Stream> streams_;
  RowTree tree_;
  std::vector<Stage> stages_;  // the tree's nodes, and then the indexed rows from last to first
  std::vector<Harvest::Row> harvest_rows_;
  Harvest harvest_{};

  std::size_t first_lane_ = 0;  // of the sheaf, for the bucket numbered 0 in the labels
  std::array<PlacementList, 2 * max_lines + 1> children_;  // by depth
  Buffer<std::uint32_t> waiting_;
  Buffer<std::uint8_t> counts_, transposed_;
  std::size_t zero_counts_ = 0;  // a harvest leaves them zero, but a stop request does not
  std::vector<Yield> yields_;    // by stream
};

}  // namespace nqueens::join
