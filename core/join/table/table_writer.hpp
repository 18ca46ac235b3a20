// Gets a job's tables ready for the tally, and completes them afterwards.
//
// Tables outgrow the caches, so clearing them first would fetch them twice. Instead a stream's rows
// in a strip are *started* just before they are first counted in.
#pragma once

#include <stop_token>
#include <vector>

#include "core/join/kernels/kernels.hpp"

namespace nqueens::join {

class TableWriter {
 public:
  explicit TableWriter(const Kernels& kernels) : kernels_(kernels) {}

  void begin_job(Tables tables, std::size_t buckets);

  // What the tally counts in a block is in the tables once the block is closed.
  Block open_block(std::span<const Stream> streams, std::size_t first_bucket);
  void close_block(std::span<const Stream> streams, std::size_t first_bucket);

  // Clears the rows of these strips that no block reached.
  void end_job(std::span<const Stream> streams, std::span<const std::size_t> strips,
               const std::stop_token& stop);

 private:
  [[nodiscard]] std::uint8_t* started_at(std::size_t bucket) {
    return &started_[bucket / strip_width * tables_.rows];
  }
  void start_strip(std::span<const Stream> streams, std::size_t bucket);
  Block block_at(std::size_t first_bucket);

  const Kernels& kernels_;
  Tables tables_{};

  std::vector<std::uint8_t> started_;  // for each strip and row

  Buffer<std::uint8_t> counts_;  // for wide tables
  std::size_t zero_counts_ = 0;  // how many of them are known to be zero
  std::size_t counts_in_use_ = 0;
  WaitingRow waiting_{};
};

}  // namespace nqueens::join
