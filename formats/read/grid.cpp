#include "formats/read/grid.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "formats/read/lists.hpp"
#include "formats/read/marks.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::reading {
namespace {

using std::to_string;

// Calls visit(mark, first cell, count) for each run of equal cells.
template <class Visit>
void for_each_run(const Row& row, const Visit& visit) {
  for (int i = 0, cell = 0; i < std::ssize(row.cells); i += 2) {
    const int count = static_cast<unsigned char>(row.cells[i + 1]);
    visit(row.cells[i], cell, count);
    cell += count;
  }
}

// How many of the cells from `first` to before `end` hold one of these marks.
int count_marks(const Row& row, std::string_view marks, int first = 0, int end = 1 << 30) {
  int found = 0;
  for_each_run(row, [&](char mark, int cell, int count) {
    if (!is_one_of(mark, marks)) return;
    found += std::max(0, std::min(end, cell + count) - std::max(first, cell));
  });
  return found;
}

// Labels run from no_label to INT_MAX, so their difference may not fit an int.
std::int64_t steps_between(std::int64_t label, std::int64_t other) {
  return std::abs(label - other);
}

bool is_blank(const Row& row, int cell) { return count_marks(row, " ", cell, cell + 1) == 1; }

}  // namespace

Grid::HeldRow Grid::hold(const Row& row) {
  const std::string_view cells = row.cells;
  HeldRow held;
  static_cast<RowTraits&>(held) = row;
  bool has_one_mark = true;
  for (std::size_t cell = 0; cell < cells.size();) {
    const std::string_view next = cells.substr(cell, 255);
    const int count = static_cast<int>(std::min(next.find_first_not_of(next[0]), next.size()));
    held.cells.push_back(next[0]);
    held.cells.push_back(static_cast<char>(count));
    if (next[0] != empty_cell) {
      if (held.marks == 0) held.first = static_cast<int>(cell);
      held.marks += count;
      held.last = static_cast<int>(cell) + count - 1;
      has_one_mark = has_one_mark && next[0] == cells[held.first];
    }
    cell += count;
  }
  held.width = static_cast<int>(cells.size());
  const bool is_solid = held.marks == held.last - held.first + 1 &&
                        (held.marks == held.width || (row.is_drawn && held.marks > 1));
  held.is_filler = held.marks == 0 || (!row.is_in_brackets && has_one_mark && is_solid &&
                                       is_one_of(cells[held.first], "-_#*+~"));
  return held;
}

// Labels count up or down. One of them cannot be a mark, or "0 Q" over "1 ." would have labels.
bool Grid::is_labelled(int side) const {
  return has_label_[side] && counts_up_or_down_[side] && (!all_lists_ || marked_ > 2);
}

// "1,,," is a list too, but if it is a row, then one of four squares.
bool Grid::is_list_by_marks() const { return same_marks_ && model().marks > 2; }

bool Grid::is_as_wide(const HeldRow& row) const {
  return row.width == model().width || (row.marks > 0 && row.marks == model().marks);
}

bool Grid::lacks_rows() const { return marked_ > 0 && !all_lists_ && !measure().fault.empty(); }

bool Grid::ends_before(const HeldRow& row) const {
  const bool holds_lists = marked_ > 0 && all_lists_;
  if (holds_lists && !row.is_filler) {
    const bool is_unlike = row.is_list ? model().is_one_word && !is_as_wide(row)
                                       : !is_as_wide(row) || count_marks(row, free_marks) > 0;
    const int size =
        (is_list_by_marks() ? model().marks : model().width) - (is_labelled(0) ? 1 : 0);
    if (is_unlike || marked_ >= size) return true;
  }
  const bool has_gap = row.gap > 0 || (row.is_filler && !is_as_wide(row)) ||
                       (row.is_list && marked_ > 0 && !all_lists_ && !is_as_wide(row));
  const bool follows_filler = !row.is_filler && rows_.back().is_filler && marked_ > 0;
  const bool may_be_full = row.is_list && marked_ >= model().marks && is_drawn_;
  if (!has_gap && !follows_filler && !may_be_full) return false;
  const Layout layout = measure();
  if (!layout.fault.empty() || (layout.is_framed && goes_on_in(row, layout))) return false;
  return has_gap || marked_ == layout.size || (layout.by_marks && rows_.back().marks == 0);
}

// Three rows of ",Q,," may be a board with a comma after each cell, or lack their fourth row.
bool Grid::goes_on_in(const HeldRow& row, const Layout& layout) const {
  if (!is_as_wide(row)) return false;
  if (is_labelled(0)) return steps_between(row.labels[0], rows_[latest_].labels[0]) == 1;
  const bool is_outside = row.first < layout.left || row.last >= layout.left + layout.size;
  if (row.marks > 0 && is_outside) return true;
  const bool is_finished = std::ranges::all_of(
      layout.rows, [](const HeldRow* held) { return count_marks(*held, queen_marks) > 0; });
  return (layout.size == 1 && row.separator != '\t') ||
         (!is_finished && row.gap <= rows_.back().gap);
}

void Grid::add(const Row& row, int gap) {
  HeldRow held = hold(row);
  held.gap = gap + std::exchange(passed_, 0);
  if (!rows_.empty() && ends_before(held)) finish();
  if (!held.is_filler) {
    add_marked(held);
  } else if (marked_ > 0 && !is_as_wide(held)) {
    passed_ = std::min(held.gap, max_grid_size) + 1;
    return;
  } else if (std::ssize(rows_) > 3 * held.width + 100) {  // more fillers than any board can use
    if (marked_ > 0) return;
    rows_.clear();
  }
  rows_.push_back(std::move(held));
}

void Grid::add_marked(const HeldRow& row) {
  const HeldRow& first = marked_ > 0 ? model() : row;
  same_marks_ = same_marks_ && row.marks == first.marks;
  same_width_ = same_width_ && row.width == first.width;
  all_lists_ = all_lists_ && row.is_list;
  is_drawn_ = is_drawn_ || row.is_drawn;
  for (const int side : {0, 1}) {
    const int cell = side == 0 ? row.first : row.last;
    const int label = row.labels[side];
    has_label_[side] =
        has_label_[side] || (label != no_label && count_marks(row, "L", cell, cell + 1) > 0);
    const bool is_next = marked_ == 0 || (steps_between(label, rows_[latest_].labels[side]) == 1 &&
                                          steps_between(label, first.labels[side]) == marked_);
    counts_up_or_down_[side] = counts_up_or_down_[side] && label != no_label && is_next;
  }
  const auto refuse = [&](const std::string& cause) { context_.source.refuse_at(row.line, cause); };
  const auto squares = [&](const HeldRow& held) {
    return to_string(is_drawn_ ? held.marks : held.width);
  };
  if (!all_lists_ && !same_width_ && !(is_drawn_ && same_marks_)) {
    refuse("this row has " + squares(row) + " squares, but the first, on line " +
           to_string(first.line) + ", has " + squares(first));
  }
  if (!all_lists_ && marked_ >= first.width) {
    refuse("one row too many for a square board that is " + squares(first) +
           " wide (boards need an empty line, or their own brackets, between them)");
  }
  if (row.marks > max_grid_size + 2 || marked_ == max_grid_size) {
    refuse("the grid is too large: the limit for a grid is " + to_string(max_grid_size));
  }
  latest_ = rows_.size();
  if (marked_++ == 0) model_ = latest_;
}

Grid::Layout Grid::measure() const {
  const HeldRow& first = model();
  const bool holds_lists = marked_ > 0 && all_lists_;
  const bool is_drawn =
      marked_ == 0 ? first.marks > 0 : is_drawn_ && same_marks_ && first.marks > 1;
  if (holds_lists ? !is_list_by_marks() : !is_drawn) return measure_cells();
  Layout layout{.by_marks = true, .left = is_labelled(0) ? 1 : 0};
  layout.size = first.marks - layout.left - (is_labelled(1) ? 1 : 0);
  for (const HeldRow& row : rows_) {
    const bool may_be_row = row.marks == first.marks && layout.size == first.marks && !holds_lists;
    if (!row.is_filler || may_be_row) layout.rows.push_back(&row);
  }
  choose_rows(layout);
  const bool is_solid = first.marks == first.last - first.first + 1;
  const bool may_be_sheet = same_width_ && first.marks < first.width && !holds_lists &&
                            marked_ > 0 && (!is_solid || marked_ <= layout.size);
  if (layout.fault.empty() || !may_be_sheet) return layout;
  Layout sheet = measure_cells();
  return sheet.fault.empty() || !is_solid ? sheet : layout;
}

Grid::Layout Grid::measure_cells() const {
  const HeldRow& first = model();
  const bool has_labels = is_labelled(0) || is_labelled(1);
  Layout layout{.left = is_labelled(0) ? first.first + 1 : 0};
  layout.size = (is_labelled(1) ? first.last : first.width) - layout.left;
  for (const HeldRow& row : rows_) {
    const bool is_rule = !is_drawn_ && row.is_filler && count_marks(row, "-_") > 0;
    if (!row.is_filler || (row.width == first.width && !has_labels && !is_rule)) {
      layout.rows.push_back(&row);
    }
  }
  const auto is_empty_column = [&](int cell) {
    return std::ranges::all_of(layout.rows,
                               [&](const HeldRow* row) { return is_blank(*row, cell); });
  };
  // One column too many is a separator after, or else before, every cell. Bars may be both.
  const int right = layout.left + layout.size - 1;
  const auto spare = layout.size - std::ssize(layout.rows);
  // Rules make a frame as high as it is wide. Empty rows do not: they belong to the board.
  const bool has_rule = std::ranges::any_of(rows_, &HeldRow::is_rule);
  const bool fits_frame = spare == 2 || (has_rule && spare == 1 && rows_.front().is_filler) ||
                          (has_rule && spare < 1 && marked_ == layout.size - 2);
  if (first.separator == '|' && !has_labels && layout.size > 2 && fits_frame &&
      is_empty_column(0) && is_empty_column(right)) {
    layout = {.size = layout.size - 2, .left = 1, .is_framed = true, .rows = layout.rows};
  } else if (spare == 1 && (is_empty_column(right) || is_empty_column(layout.left))) {
    layout.left += is_empty_column(right) ? 0 : 1;
    layout.size -= 1;
    layout.is_framed = true;
  }
  choose_rows(layout);
  if (!same_width_) layout.fault = "has rows of different widths";
  return layout;
}

// Drops the fillers that are not rows of the board, if only one choice makes it square.
void Grid::choose_rows(Layout& layout) const {
  std::vector<const HeldRow*>& rows = layout.rows;
  const auto is_marked = [](const HeldRow* row) { return !row->is_filler; };
  const std::ptrdiff_t n = layout.size;
  const auto height = std::ssize(rows);
  if (height == n) return;
  const auto top = std::ranges::find_if(rows, is_marked);
  const auto bottom = std::find_if(rows.rbegin(), rows.rend(), is_marked).base();
  if (marked_ > 0 && height > n && bottom - top <= n) {
    const auto lowest = std::min(top - rows.begin(), height - n);
    if (lowest == std::max<std::ptrdiff_t>(bottom - rows.begin() - n, 0)) {
      rows = {rows.begin() + lowest, rows.begin() + lowest + n};
    } else {
      layout.fault = "has " + to_string(height) + " rows for a width of " + to_string(n) +
                     ": its first rows could be padding, or its last. Remove those that are";
    }
    return;
  }
  const auto rules = marked_ > 0 ? std::ranges::count_if(top, bottom, &HeldRow::is_rule) : 0;
  if (marked_ == n && n > 0 && (rules == 0 || rules >= n - 1)) {
    std::erase_if(rows, [&](const HeldRow* row) { return !is_marked(row); });
    return;
  }
  layout.fault =
      "is not square: it is " + to_string(n) + " wide and " + to_string(height) + " high";
  if (height < n) layout.fault += context_.title_hint;
}

void Grid::finish() {
  passed_ = 0;
  if (rows_.empty()) return;
  const Layout layout = measure();
  const bool has_stray_label = has_label_[0] != is_labelled(0) || has_label_[1] != is_labelled(1);
  const HeldRow& first = layout.rows.empty() ? model() : *layout.rows.front();
  const auto refuse = [&](const std::string& fault) {
    context_.source.refuse_at(first.line, "the board that starts here " + fault);
  };
  if (marked_ == 0) {  // an empty board, or only rules and padding
    const bool is_drawn = count_marks(model(), "-_#") > 0;
    const bool is_sheet =
        first.marks == 0 && first.separator != '\t' && first.gap > 0 && layout.size > 3;
    if (layout.fault.empty() && (is_drawn || is_sheet)) deliver_board(layout);
    if (!layout.fault.empty() && is_drawn && layout.rows.size() > 2) refuse(layout.fault);
  } else if (all_lists_ && (!layout.fault.empty() || has_stray_label)) {
    deliver_lists();
  } else if (has_stray_label) {
    refuse("has labels that do not count its rows, or a mark that is not a square");
  } else if (!layout.fault.empty()) {
    refuse(layout.fault);
  } else {
    if (all_lists_) matrix_size_ = layout.size;
    deliver_board(layout);
  }
  rows_.clear();
  marked_ = 0;
  same_marks_ = same_width_ = all_lists_ = true;
  counts_up_or_down_ = {true, true};
  is_drawn_ = false;
  has_label_ = {};
}

void Grid::deliver_board(const Layout& layout) {
  Marks marks(context_, layout.size, layout.rows.front()->line);
  for (int row = 0; row < layout.size; ++row) {
    int column = -layout.left;
    for_each_run(*layout.rows[row], [&](char mark, int, int count) {
      if (mark == empty_cell && layout.by_marks) return;
      const int first = std::max(column, 0);
      column += count;
      marks.add(mark, {row, first}, std::min(column, layout.size) - first);
    });
  }
  marks.deliver();
}

void Grid::deliver_lists() {
  const auto with_one_queen =
      std::ranges::count_if(rows_, [](const HeldRow& row) { return count_marks(row, "1") == 1; });
  const bool is_like_matrix = model().marks > 3 && marked_ > 1 && 2 * with_one_queen > marked_;
  if (is_like_matrix || matrix_size_ == model().marks) {
    context_.source.refuse_at(
        model().line,
        "these 0s and 1s could be a grid that is not square, or lists of columns: "
        "mend the grid, or check each list on its own");
  }
  for (const HeldRow& row : rows_) {
    if (row.is_filler) continue;
    ParsedBoard list{.notation = row.is_one_word ? Notation::digits : Notation::columns,
                     .line = row.line};
    for_each_run(row, [&](char mark, int, int count) {
      if (mark == empty_cell) return;
      list.columns.insert(list.columns.end(), count,
                          mark == label_cell ? row.labels[0] : mark - '0');
    });
    if (row.is_one_word) {
      context_.deliver(std::move(list));
    } else {
      deliver_columns(context_, std::move(list), row.line);
    }
  }
}

}  // namespace nqueens::reading
