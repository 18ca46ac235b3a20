#include "core/join/table/table_writer.hpp"

#include <cstring>
#include <utility>

#include "core/stop.hpp"

namespace nqueens::join {

void TableWriter::begin_job(Tables tables, std::size_t buckets) {
  tables_ = tables;
  started_.assign(Tables::size(tables.rows, buckets) / strip_width, 0);
}

// Outside an open block, a stream's rows have all been started or none has.
void TableWriter::start_strip(std::span<const Stream> streams, std::size_t bucket) {
  for (const Stream& stream : streams) {
    std::uint8_t* const started = started_at(bucket) + stream.first_row;
    if (stream.buckets == 0 || *started != 0) continue;
    std::fill_n(started, stream.table_rows(), 1);
    std::memset(tables_.address(stream.first_row, bucket - bucket % strip_width), 0,
                stream.table_rows() * strip_width * tables_.entry_bytes());
  }
}

void TableWriter::end_job(std::span<const Stream> streams, std::span<const std::size_t> strips,
                          const std::stop_token& stop) {
  for (const std::size_t strip : strips) {
    throw_if_stopped(stop);
    start_strip(streams, strip * strip_width);
  }
}

Block TableWriter::block_at(std::size_t first_bucket) {
  if (tables_.is_narrow) return {tables_.at<Narrow>(0, first_bucket)};
  return {counts_.data(), tables_.at<Wide>(0, first_bucket), started_at(first_bucket), &waiting_};
}

// A flush into wide tables starts each row by itself, but only if the block fills the strip.
Block TableWriter::open_block(std::span<const Stream> streams, std::size_t first_bucket) {
  const std::size_t block_width = kernels_.unit.block_width;
  if (tables_.is_narrow || block_width < strip_width) start_strip(streams, first_bucket);
  if (!tables_.is_narrow) {
    const std::size_t size = tables_.rows * block_width;
    counts_in_use_ = std::exchange(zero_counts_, 0);  // a stop may leave counts behind
    waiting_.row.reset();
    if (counts_in_use_ < size) counts_.assign(counts_in_use_ = size, 0);
  }
  return block_at(first_bucket);
}

void TableWriter::close_block(std::span<const Stream> streams, std::size_t first_bucket) {
  if (tables_.is_narrow) return;
  const Block block = block_at(first_bucket);
  for (const Stream& stream : streams) kernels_.flush(block, stream.first_row, stream.table_rows());
  zero_counts_ = counts_in_use_;
}

}  // namespace nqueens::join
