// Gathers a block of rows, and then strips it of labels, frames and padding until it is square.
//
// If free squares have a mark, as in ",.,Q,.,.,", only the marks are squares. Otherwise the grid is
// a spreadsheet, and an empty cell is a square too.
//
// A line with nothing but "----" or ",,," is a filler. It is a row of the board if it has the right
// width and the board needs it, and otherwise a rule or a blank line.
#pragma once

#include "formats/read/numbers.hpp"
#include "formats/read/row.hpp"

namespace nqueens::reading {

class Grid {
 public:
  Grid(Numbers& numbers, Boards& boards) : numbers_(numbers), boards_(boards) {}

  [[nodiscard]] bool is_empty() const { return block_.marked == 0; }

  void add_rule() { follows_rule_ = true; }

  // Whether this line must be a row, because the block just above it is not yet square.
  [[nodiscard]] bool lacks_row(Line line) const {
    return !is_empty() && line == rows_.back().line + 1 && !block_.is_numeric &&
           std::ssize(rows_) + slack() < size();
  }

  void add(Row row, bool says_blocked) {
    const std::size_t first = row.cells.find_first_not_of(empty_cell);
    const std::string_view marks =
        std::string_view(row.cells).substr(std::min(first, row.cells.size()), row.filled);
    row.is_filler =
        marks.empty() || (is_one_of(marks[0], "-_#*+~") && is_made_of(marks, marks.substr(0, 1)) &&
                          (row.filled > 1 || row.cells.size() == 1));
    const bool is_inside =
        !is_empty() || (!rows_.empty() && model().has_bars && model().filled == 0);
    row.follows_rule = std::exchange(follows_rule_, row.is_filler && !marks.empty());
    if (row.is_filler && is_inside && !is_as_wide(row)) return;
    if (!rows_.empty() && row.line > rows_.back().line) row.gap += row.line - rows_.back().line - 1;
    if (!rows_.empty() && ends_before(row)) finish();
    if (row.cells.size() > max_grid_size + 2 || rows_.size() > 2 * max_grid_size + 2) {
      refuse(row.line,
             "the grid is too large: the limit for a grid is " + to_string(max_grid_size));
    }
    if (!row.is_filler) {
      note_marked(row);
      block_.says_blocked = block_.says_blocked || says_blocked;
    } else if (rows_.size() > 3 * row.cells.size() + 100) {  // more fillers than any board can use
      return;
    }
    rows_.push_back(std::move(row));
  }

  // Passes on what is held: a board, or lists of 0s and 1s that turned out not to be a matrix.
  void finish(bool is_end_of_input = false) {
    if (rows_.empty()) return;
    if (!is_empty() && block_.is_numeric &&
        (block_.marked != size() || !block_.is_even || !has_good_labels(0))) {
      pass_on_lists();
    } else if (!is_empty() || is_empty_board(is_end_of_input)) {
      pass_on_board();
    }
    rows_.clear();
    block_ = {};
  }

 private:
  // What holds for the rows that are not fillers.
  struct Block {
    int marked = 0;         // how many they are
    std::size_t model = 0;  // where the first of them is in rows_
    bool is_even = true;    // they have equally many marks
    bool is_numeric = true;
    bool is_drawn = false;
    bool says_blocked = false;
    std::array<bool, 2> has_labels{};               // at the left, and at the right
    std::array<bool, 2> is_side_empty{true, true};  // each has an empty cell at that side
  };

  [[nodiscard]] const Row& model() const { return rows_[block_.model]; }
  [[nodiscard]] bool is_sheet() const {
    return is_empty() ? model().filled == 0
                      : !block_.is_drawn || !block_.is_even || model().filled < 2;
  }
  [[nodiscard]] bool is_as_wide(const Row& row) const {
    return row.cells.size() == model().cells.size() ||
           (row.filled > 0 && row.filled == model().filled);
  }

  // The width without labels. It is up to slack() more than the board's size, since the empty cells
  // at the sides of a sheet may turn out to be a frame.
  [[nodiscard]] std::ptrdiff_t size() const {
    return (is_sheet() ? std::ssize(model().cells) : model().filled) -
           std::ranges::count(block_.has_labels, true);
  }
  [[nodiscard]] std::ptrdiff_t slack() const {
    const auto empty_sides = is_sheet() ? std::ranges::count(block_.is_side_empty, true) : 0;
    return model().has_bars ? empty_sides : std::min<std::ptrdiff_t>(empty_sides, 1);
  }

  // Whether this row starts a new block. A blank line ends a block only once that is square,
  // because some files have one after every row.
  [[nodiscard]] bool ends_before(const Row& row) const {
    const Row& last = rows_.back();
    const auto height = std::ssize(rows_);
    if (is_empty()) return !is_as_wide(row) || (row.gap > last.gap && height >= size());
    // A filler may stand between two full boards, and matrices need nothing between them.
    if (block_.marked >= size() && !row.is_filler && (last.is_filler || row.is_numeric)) {
      return true;
    }
    if (block_.is_numeric) {
      const bool are_lists = row.is_numeric && row.words > 1 && model().words > 1;
      return !are_lists && (!is_as_wide(row) || has_any(row.cells, "._"));
    }
    if (row.is_numeric && !is_as_wide(row) && !lacks_row(row.line)) return true;
    return row.gap > 0 && height + (row.gap > last.gap ? slack() : 0) >= size();
  }

  void note_marked(const Row& row) {
    block_.is_numeric = block_.is_numeric && row.is_numeric && row.filled > 2;
    block_.is_drawn = block_.is_drawn || row.is_drawn;
    for (const int side : {0, 1}) {
      if (row.labels[side] >= 0 && row.cells[end_of(row, side)] == label_cell) {
        block_.has_labels[side] = true;
      }
      if ((side == 0 ? row.cells.front() : row.cells.back()) != empty_cell) {
        block_.is_side_empty[side] = false;
      }
    }
    if (block_.marked++ == 0) {
      block_.model = rows_.size();
      return;
    }
    block_.is_even = block_.is_even && row.filled == model().filled;
    const auto squares = [&](const Row& of) {
      return to_string(block_.is_drawn ? of.filled : std::ssize(of.cells));
    };
    if (!block_.is_numeric && is_sheet() && row.cells.size() != model().cells.size()) {
      refuse(row.line, "this row has " + squares(row) + " squares, but the first, on line " +
                           to_string(model().line) + ", has " + squares(model()));
    }
    if (block_.marked > size()) {
      refuse(row.line,
             "one row too many for a square board that is " + to_string(size()) +
                 " wide (boards need an empty line, or their own brackets, between them)");
    }
  }

  // The outermost cell that is not empty, at the left (side 0) or at the right (side 1).
  static std::size_t end_of(const Row& row, int side) {
    return side == 0 ? row.cells.find_first_not_of(empty_cell)
                     : row.cells.find_last_not_of(empty_cell);
  }

  // Whether the labels at this side, if there are any, count up or down.
  [[nodiscard]] bool has_good_labels(int side) const {
    const auto counts_by = [&](int step) {
      std::int64_t next = std::int64_t{model().labels[side]} - step;
      return std::ranges::all_of(rows_, [&](const Row& row) {
        return row.is_filler || (row.labels[side] == (next += step) && next >= 0);
      });
    };
    return !block_.has_labels[side] || (block_.marked > 1 && (counts_by(1) || counts_by(-1)));
  }

  // Whether a block of nothing but fillers is an empty board, and not some rules or padding. It
  // must be about square. Up to 3 wide, it must also be all that the input has.
  [[nodiscard]] bool is_empty_board(bool is_end_of_input) const {
    const bool is_alone = is_end_of_input && boards_.count() == 0;
    const auto spare = size() - std::ssize(rows_);
    if (is_sheet()) return size() > 3 && (spare == 0 || (spare == 2 && model().has_bars));
    return has_any(model().cells, "-_#") &&
           (size() > 3 ? std::abs(spare) < 2 : spare == 0 && is_alone);
  }

  // Bars at both sides are a frame. One empty column at a side comes from a separator after every
  // cell, but only if the sheet cannot have lost an empty last row instead. Returns the new width.
  std::size_t strip_sheet(std::size_t n, bool is_ruled) {
    const bool is_left_empty = block_.is_side_empty[0] && !block_.has_labels[0];
    const bool is_right_empty = block_.is_side_empty[1] && !block_.has_labels[1];
    const std::size_t spare = n - rows_.size();
    const bool is_framed =
        rows_[0].has_bars && n > 2 && is_left_empty && is_right_empty && (is_ruled || spare == 2);
    const bool is_whole = boards_.size() ? std::cmp_equal(*boards_.size(), n - 1)
                                         : block_.marked == std::ssize(rows_);
    const bool is_padded = spare == 1 && is_whole && (is_left_empty || is_right_empty);
    if (!is_framed && !is_padded) return n;
    // A Markdown table has a header, even if that is empty.
    if (is_framed && spare == 1 && rows_[0].is_filler) rows_.erase(rows_.begin());
    for (Row& row : rows_) row.cells.erase(0, is_framed || !is_right_empty ? 1 : 0);
    return n - (is_framed ? 2 : 1);
  }

  // Drops the fillers that are not rows of the board, if only one choice makes it square.
  void strip_fillers(std::ptrdiff_t n, Line line) {
    const auto height = std::ssize(rows_);
    const auto top = std::ranges::find(rows_, false, &Row::is_filler) - rows_.begin();
    const auto bottom =
        rows_.rend() - std::find_if_not(rows_.rbegin(), rows_.rend(), std::mem_fn(&Row::is_filler));
    if (height > n && !is_empty() && bottom - top <= n) {
      const auto start = std::min(top, height - n);
      if (start != std::max<std::ptrdiff_t>(bottom - n, 0)) {
        refuse(line, "the board that starts here has " + to_string(height) +
                         " rows for a width of " + to_string(n) +
                         ": its first rows could be padding, or its last. Remove those that are");
      }
      rows_.erase(rows_.begin(), rows_.begin() + start);
    } else if (block_.marked == n && (bottom - top >= 2 * n - 1 || !block_.is_drawn)) {
      std::erase_if(rows_, std::mem_fn(&Row::is_filler));
    } else if (height != n || n == 0) {
      refuse(line, "the board that starts here is not square: it is " + to_string(n) +
                       " wide and " + to_string(height) + " high" +
                       (n == height + 1 && block_.is_side_empty[1]
                            ? " (if a separator ends each row, state the size)"
                            : ""));
    }
  }

  void pass_on_board() {
    const Line line = model().line;
    if (!has_good_labels(0) || !has_good_labels(1)) {
      refuse(line,
             "the board that starts here has labels that do not count its rows, or a mark that is "
             "not a square");
    }
    const bool has_labels = block_.has_labels[0] || block_.has_labels[1];
    const Line top = rows_[0].line - (has_labels || rows_[0].follows_rule ? 1 : 0);
    const bool sheet = is_sheet();
    const auto is_rule = [&](const Row& row) {
      return sheet && row.is_filler && has_any(row.cells, "-_");
    };
    const bool is_ruled = std::any_of(rows_.begin() + 1, rows_.end(),
                                      [&](const Row& row) { return row.follows_rule; });
    for (Row& row : rows_) {
      if (!sheet && row.filled < std::ssize(row.cells)) std::erase(row.cells, empty_cell);
      if (block_.has_labels[1] && !row.is_filler) row.cells.erase(end_of(row, 1));
      if (block_.has_labels[0] && !row.is_filler) row.cells.erase(0, end_of(row, 0) + 1);
    }
    std::size_t n = model().cells.size();
    std::erase_if(rows_, [&](const Row& row) {
      if (!row.is_filler && row.cells.size() != n) {
        refuse(row.line, "this row is not as wide as the first");
      }
      return row.is_filler && (has_labels || is_rule(row) || row.cells.size() != n);
    });
    if (sheet) n = strip_sheet(n, is_ruled);
    strip_fillers(static_cast<std::ptrdiff_t>(n), line);

    numbers_.drop_header(n, top);
    numbers_.finish();
    Drawing drawing(rows_[0].style, n, rows_[0].line);
    for (std::size_t row = 0; row < n; ++row) drawing.add_row(rows_[row].cells);
    boards_.add(drawing.finish(block_.says_blocked));
    if (has_labels) numbers_.last_footer_line = rows_.back().line + 2;
  }

  // Rows of 0s and 1s that make no square grid are bad lists of columns, such as "0 0 0 0". But if
  // most have a single 1, they may be a grid that has lost a row.
  void pass_on_lists() {
    const auto has_one_queen = [](const Row& row) {
      return std::ranges::count(row.cells, '1') == 1;
    };
    if (model().filled > 3 && block_.marked > 1 &&
        2 * std::ranges::count_if(rows_, has_one_queen) > block_.marked) {
      refuse(model().line,
             "these 0s and 1s could be a grid that is not square, or lists of columns: mend the "
             "grid, or give --notation columns");
    }
    for (Row& row : rows_) {
      std::erase(row.cells, empty_cell);
      Numbers::List list;
      for (const char cell : row.cells) {
        list.push_back(cell == label_cell ? row.labels[0] : cell - '0');
      }
      if (!row.is_filler && row.words == 1) numbers_.add_single(row.cells, row.line, false);
      if (!row.is_filler && row.words > 1) numbers_.add_list(std::move(list), row.line);
    }
  }

  Numbers& numbers_;
  Boards& boards_;
  std::vector<Row> rows_;
  Block block_;
  bool follows_rule_ = false;
};

}  // namespace nqueens::reading
