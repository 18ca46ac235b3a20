#include "core/join/table_writer.hpp"

#include <cstring>
#include <utility>

#include "core/stop.hpp"

namespace nqueens::join {

void TableWriter::begin_job(Tables tables, std::size_t cells) {
  tables_ = tables;
  cells_ = cells;
  counter_.start(tables, Tables::size(tables.rows, cells));
  started_.assign(Tables::size(tables.rows, cells) / strip_cells, 0);
}

// Outside an open block, a stream's rows have all been started or none has.
void TableWriter::start_strip(std::span<const Stream> streams, std::size_t cell) {
  for (const Stream& stream : streams) {
    std::uint8_t* const started = started_at(cell) + stream.first_row;
    if (stream.cells == 0 || *started != 0) continue;
    std::fill_n(started, stream.table_rows(), 1);
    std::memset(tables_.address(stream.first_row, cell - cell % strip_cells), 0,
                stream.table_rows() * strip_cells * tables_.entry_bytes());
  }
}

MatchCounter& TableWriter::open_all(std::span<const Stream> streams, const std::stop_token& stop) {
  for (std::size_t cell = 0; cell < cells_; cell += strip_cells) {
    throw_if_stopped(stop);
    start_strip(streams, cell);
  }
  return counter_;
}

Block TableWriter::block_at(std::size_t first_cell) {
  if (tables_.is_narrow) return {tables_.at<Narrow>(0, first_cell)};
  return {counts_.data(), tables_.at<Wide>(0, first_cell), started_at(first_cell), &waiting_};
}

// A flush into wide tables starts each row by itself, but only if the block fills the strip.
Block TableWriter::open_block(std::span<const Stream> streams, std::size_t first_cell) {
  const std::size_t block_cells = kernels_.unit.block_cells;
  if (tables_.is_narrow || block_cells < strip_cells) start_strip(streams, first_cell);
  if (!tables_.is_narrow) {
    const std::size_t size = tables_.rows * block_cells;
    counts_in_use_ = std::exchange(zero_counts_, 0);  // a stop may leave counts behind
    waiting_.row.reset();
    if (counts_in_use_ < size) counts_.assign(counts_in_use_ = size, 0);
  }
  return block_at(first_cell);
}

void TableWriter::close_block(std::span<const Stream> streams, std::size_t first_cell) {
  if (tables_.is_narrow) return;
  const Block block = block_at(first_cell);
  for (const Stream& stream : streams) kernels_.flush(block, stream.first_row, stream.table_rows());
  zero_counts_ = counts_in_use_;
}

}  // namespace nqueens::join
