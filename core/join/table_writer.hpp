// Gets a job's tables ready for the kernels, and completes them afterwards.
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

  void begin_job(Tables tables, std::size_t cells);

  // For the probe, which may count in any cell.
  MatchCounter& open_all(std::span<const Stream> streams, const std::stop_token& stop);

  // For the tally. What it counts in the block is in the tables once the block is closed.
  Block open_block(std::span<const Stream> streams, std::size_t first_cell);
  void close_block(std::span<const Stream> streams, std::size_t first_cell);

  // Clears the rows that no kernel reached, and counts the matches that still wait.
  void end_job(std::span<const Stream> streams, const std::stop_token& stop) {
    open_all(streams, stop).finish();
  }

 private:
  [[nodiscard]] std::uint8_t* started_at(std::size_t cell) {
    return &started_[cell / strip_cells * tables_.rows];
  }
  void start_strip(std::span<const Stream> streams, std::size_t cell);
  Block block_at(std::size_t first_cell);

  const Kernels& kernels_;
  Tables tables_{};
  std::size_t cells_ = 0;
  std::vector<std::uint8_t> started_;  // for each strip and row
  WaitingRow waiting_{};
  MatchCounter counter_;
  Buffer<std::uint8_t> counts_;  // for wide tables
  std::size_t zero_counts_ = 0;  // how many of them are known to be zero
  std::size_t counts_in_use_ = 0;
};

}  // namespace nqueens::join
