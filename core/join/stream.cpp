#include "core/join/stream.hpp"

namespace nqueens::join {
namespace {

constexpr int label_bits = PlacementMaker::label_bits_per_row;
constexpr Offset unset = 0xFFFF;

Offset offset_of(std::size_t position) { return static_cast<Offset>(position * offset_scale); }

// Some consecutive rows after the prefix, and the mask of each of their placements met so far.
class Part {
 public:
  Part(int first_row, int rows, int rows_below)
      : first_row_(first_row), rows_(rows), shift_(rows_below * label_bits) {
    for (int length = 1; length <= rows; ++length) {
      known_[length].resize(std::size_t{1} << (length * label_bits));
    }
  }

  using SquareMasks = std::array<std::array<Offset, max_lines>, max_rows_after_prefix>;

  void start_group(const SquareMasks& squares) {
    squares_ = &squares;
    std::ranges::copy(squares[first_row_], known_[1].begin());
    for (int length = 2; length <= rows_; ++length) std::ranges::fill(known_[length], unset);
  }

  // `add_step` is called for a placement that is new to the group, and returns its mask.
  template <class AddStep>
  Offset mask(std::uint32_t label, const AddStep& add_step) {
    const std::uint32_t columns = label >> shift_ & low_bits(rows_ * label_bits);
    const Offset known = known_[rows_][columns];
    return known != unset ? known : learn(rows_, columns, add_step);
  }

 private:
  template <class AddStep>
  Offset learn(int length, std::uint32_t columns, const AddStep& add_step) {
    Offset& known = known_[length][columns];
    if (known == unset) {
      known = add_step(learn(length - 1, columns >> label_bits, add_step),
                       (*squares_)[first_row_ + length - 1][columns & low_bits(label_bits)]);
    }
    return known;
  }

  int first_row_, rows_, shift_;
  const SquareMasks* squares_ = nullptr;
  std::array<std::vector<Offset>, 4> known_;
};

class StreamBuilder {
 public:
  explicit StreamBuilder(const StreamRequest& request)
      : request_(request), rest_(request.rows.subspan(request.depth)) {
    stream_.prefix.assign(request.rows.begin(), request.rows.begin() + request.depth);
    stream_.row_of_cell.assign(request.cells.size(), unset);
    const int rows = static_cast<int>(rest_.size());
    stream_.parts = rows <= 4 ? 2 : 3;
    for (int first = 0, left = std::min(stream_.parts, rows); left > 0; --left) {
      const int length = (rows - first) / left;
      parts_.emplace_back(first, length, rows - first - length);
      first += length;
    }
  }

  Stream build(PlacementMaker& maker, const std::stop_token& stop) {
    const PlacementMaker::Consumer add = [&](const PlacementList& batch) { add_entries(batch); };
    for_each_placement(stream_.prefix, {}, [&](Placement prefix) {
      start_group(prefix);
      maker.make(rest_, prefix, stop, add);
      stream_.masks = std::max(stream_.masks, stream_.steps.size() - stream_.starts.back().squares);
    });
    stream_.starts.push_back(here());
    std::ranges::replace(stream_.row_of_cell, unset, static_cast<std::uint16_t>(stream_.rows));
    stream_.entries.shrink_to_fit();
    stream_.steps.shrink_to_fit();
    return std::move(stream_);
  }

 private:
  [[nodiscard]] Stream::Start here() const {
    const auto steps = static_cast<std::uint32_t>(stream_.steps.size());
    return {steps, steps, static_cast<std::uint32_t>(stream_.entries.size())};
  }

  Offset add_step(Offset left, Offset right) {
    stream_.steps.push_back({left, right});
    return offset_of(stream_.steps.size() - 1 - stream_.starts.back().squares);
  }

  void start_group(Placement prefix) {
    stream_.starts.push_back(here());
    for (std::size_t i = 0; i < rest_.size(); ++i) {
      const QuarterRow& row = rest_[i];
      for (const int column : bits_of(row.free(prefix))) {
        squares_[i][column] = add_step(offset_of(row.first_sum + column),
                                       offset_of(request_.n + row.first_difference + column));
      }
    }
    stream_.starts.back().parts = here().parts;
    for (Part& part : parts_) part.start_group(squares_);
  }

  void add_entries(const PlacementList& batch) {
    const auto add = [&](Offset left, Offset right) { return add_step(left, right); };
    for (std::size_t i = 0; i < batch.size; ++i) {
      const std::size_t cell = request_.cells.find(batch.columns[i]);
      if (cell >= request_.cells.size()) continue;
      std::uint16_t& row = stream_.row_of_cell[cell];
      if (row == unset) row = static_cast<std::uint16_t>(stream_.rows++);
      // A single row is both of its two parts.
      const std::uint32_t label = batch.labels[i];
      const Offset first = parts_.front().mask(label, add);
      const Offset last = parts_.back().mask(label, add);
      const Offset middle = parts_.size() == 3 ? parts_[1].mask(label, add) : first;
      stream_.entries.push_back({{first, last, middle}, offset_of(row)});
    }
    if (stream_.bytes() > request_.byte_limit) throw OverBudget();
  }

  const StreamRequest& request_;
  QuarterRows rest_;
  std::vector<Part> parts_;
  Part::SquareMasks squares_{};
  Stream stream_;
};

}  // namespace

std::size_t Stream::bytes() const {
  return std::span(starts).size_bytes() + std::span(steps).size_bytes() +
         std::span(entries).size_bytes() + std::span(row_of_cell).size_bytes();
}

Stream make_stream(const StreamRequest& request, PlacementMaker& maker,
                   const std::stop_token& stop) {
  return StreamBuilder(request).build(maker, stop);
}

}  // namespace nqueens::join
