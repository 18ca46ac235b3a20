#include "core/join/stream.hpp"

#include "core/plan.hpp"

namespace nqueens::join {
namespace {

constexpr std::uint16_t unset = 0xFFFF;

Offset offset_of(std::size_t position) { return static_cast<Offset>(position * offset_scale); }

class StreamBuilder {
 public:
  StreamBuilder(const StreamRequest& request, const std::stop_token& stop)
      : request_(request), stop_(stop), rest_(request.rows.subspan(request.depth)) {
    const int rows = static_cast<int>(rest_.size());
    stream_.prefix.assign(request.rows.begin(), request.rows.begin() + request.depth);
    stream_.head_rows = rows - tail_rows(rows);
    stream_.row_of_cell.assign(request.cells.size(), unset);
  }

  Stream build() {
    for_each_placement(stream_.prefix, {}, [&](Placement prefix) {
      start_group(prefix);
      add_heads(0, prefix);
      finish_group();
    });
    stream_.starts.push_back(here());
    std::ranges::replace(stream_.row_of_cell, unset, static_cast<std::uint16_t>(stream_.rows));
    stream_.steps.shrink_to_fit();
    stream_.runs.shrink_to_fit();
    stream_.entries.shrink_to_fit();
    return std::move(stream_);
  }

 private:
  [[nodiscard]] Stream::Start here() const {
    const auto steps = static_cast<std::uint32_t>(stream_.steps.size());
    return {steps, steps, static_cast<std::uint32_t>(stream_.runs.size()),
            static_cast<std::uint32_t>(stream_.entries.size())};
  }

  // Returns the number of the mask that the step makes.
  std::uint16_t add_step(std::size_t left, std::size_t right) {
    stream_.steps.push_back({offset_of(left), offset_of(right)});
    return static_cast<std::uint16_t>(stream_.steps.size() - 1 - stream_.starts.back().squares);
  }

  void start_group(Placement prefix) {
    stream_.starts.push_back(here());
    for (std::size_t i = 0; i < rest_.size(); ++i) {
      const QuarterRow& row = rest_[i];
      for (const int column : bits_of(row.free(prefix))) {
        square_masks_[i][column] =
            add_step(row.first_sum + column, request_.n + row.first_difference + column);
      }
    }
    stream_.starts.back().tails = here().tails;
    for (auto& masks : tail_masks_) masks.fill(unset);
  }

  void add_heads(int row, Placement placed) {
    if (row == stream_.head_rows) return add_run(placed);
    for (const int column : bits_of(rest_[row].free(placed))) {
      run_.squares[row] = static_cast<std::uint8_t>(square_masks_[row][column]);
      add_heads(row + 1, placed | rest_[row].queen(column));
    }
  }

  void add_run(Placement head) {
    const std::size_t before = entries_.size();
    const std::size_t row = stream_.head_rows;
    for (const int first : bits_of(rest_[row].free(head))) {
      const Placement placed = head | rest_[row].queen(first);
      if (row + 1 == rest_.size()) {
        add_entry(placed.columns, [&] { return square_masks_[row][first]; });
        continue;
      }
      for (const int second : bits_of(rest_.back().free(placed))) {
        add_entry(placed.columns | 1U << second, [&] {
          std::uint16_t& mask = tail_masks_[first][second];
          if (mask == unset) {
            mask = add_step(square_masks_[row][first], square_masks_[row + 1][second]);
          }
          return mask;
        });
      }
    }
    run_.entries = static_cast<std::uint8_t>(entries_.size() - before);  // at most 16 × 15
    if (run_.entries > 0) runs_by_length_[run_.entries].emplace_back(run_, before);
    longest_run_ = std::max<std::size_t>(longest_run_, run_.entries);
    throw_if_stopped(stop_);
    if (stream_.bytes() + 2 * std::span(entries_).size_bytes() > request_.byte_limit)
      throw OverBudget();
  }

  // Runs of one length go together, so that the kernels' inner loops are predictable.
  void finish_group() {
    for (auto& runs : std::span(runs_by_length_).first(longest_run_ + 1)) {
      for (const auto& [run, first] : runs) {
        stream_.runs.push_back(run);
        for (const auto entry : std::span(entries_).subspan(first, run.entries))
          stream_.entries.push_back(entry);
      }
      runs.clear();
    }
    entries_.clear();
    longest_run_ = 0;
  }

  // The tail's mask is asked for only if the placement is in the window.
  template <class TailMask>
  void add_entry(LineSet columns, const TailMask& tail_mask) {
    const std::size_t cell = request_.cells.find(columns);
    if (cell >= request_.cells.size()) return;
    std::uint16_t& row = stream_.row_of_cell[cell];
    if (row == unset) row = static_cast<std::uint16_t>(stream_.rows++);
    entries_.push_back({offset_of(tail_mask()), offset_of(row)});
  }

  using MasksByColumn = std::array<std::uint16_t, max_lines>;

  const StreamRequest& request_;
  const std::stop_token& stop_;
  QuarterRows rest_;
  std::array<MasksByColumn, max_rows_after_prefix> square_masks_{};
  std::array<MasksByColumn, max_lines> tail_masks_{};
  Stream::Run run_{};
  Stream stream_;

  // The current group, as found.
  std::vector<Stream::Entry> entries_;
  std::array<std::vector<std::pair<Stream::Run, std::size_t>>, 256> runs_by_length_;
  std::size_t longest_run_ = 0;
};

}  // namespace

std::size_t Stream::bytes() const {
  return std::span(starts).size_bytes() + std::span(steps).size_bytes() +
         std::span(runs).size_bytes() + std::span(entries).size_bytes() +
         std::span(row_of_cell).size_bytes();
}

Stream make_stream(const StreamRequest& request, const std::stop_token& stop) {
  return StreamBuilder(request, stop).build();
}

}  // namespace nqueens::join
