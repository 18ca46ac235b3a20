// Gathers rows, and decides from all of them together which are squares and which are labels,
// frames and rules.
//
// A grid is read by its marks where it can be: ", . , Q , . , . ," is four squares, and the rest is
// padding. Otherwise it is read by its cells, as a spreadsheet, and an empty cell is a square.
//
// A line with nothing but "----" or ",,," is a filler. It is a row of the board if it has the right
// width and the board needs it, and otherwise a rule or a blank line.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "formats/read/context.hpp"
#include "formats/read/row.hpp"

namespace nqueens::reading {

class Grid {
 public:
  explicit Grid(Context& context) : context_(context) {}

  // `gap` counts the blank lines and rules above the row. If the row starts another board, the one
  // before is delivered first.
  void add(const Row& row, int gap);

  // Delivers what is held: a board, or lists of 0s and 1s that turned out not to be a matrix.
  void finish();

  [[nodiscard]] bool is_empty() const { return marked_ == 0; }

  // Whether the next line had better be a row.
  [[nodiscard]] bool lacks_rows() const;

 private:
  // A large board is almost all free squares, so `cells` holds a mark and a count for each run.
  struct HeldRow : Row {
    int width = 0;  // in cells
    int marks = 0;  // cells that are not empty
    int first = 0;  // of those
    int last = 0;
    int gap = 0;
    bool is_filler = false;

    [[nodiscard]] bool is_rule() const { return is_filler && marks > 0; }
  };

  struct Layout {
    bool by_marks = false;
    int size = 0;
    int left = 0;            // marks or cells before the first square
    bool is_framed = false;  // empty columns at the sides were dropped
    std::vector<const HeldRow*> rows = {};
    std::string fault = {};
  };

  static HeldRow hold(const Row& row);
  [[nodiscard]] const HeldRow& model() const {
    return rows_[marked_ > 0 ? model_ : rows_.size() - 1];
  }
  [[nodiscard]] bool is_labelled(int side) const;
  [[nodiscard]] bool is_list_by_marks() const;
  [[nodiscard]] bool is_as_wide(const HeldRow& row) const;
  [[nodiscard]] bool ends_before(const HeldRow& row) const;
  [[nodiscard]] bool goes_on_in(const HeldRow& row, const Layout& layout) const;
  void add_marked(const HeldRow& row);

  [[nodiscard]] Layout measure() const;
  [[nodiscard]] Layout measure_cells() const;
  void choose_rows(Layout& layout) const;

  void deliver_board(const Layout& layout);
  void deliver_lists();

  Context& context_;
  std::vector<HeldRow> rows_;
  std::size_t model_ = 0;   // the first row that is not a filler
  std::size_t latest_ = 0;  // and the last
  int marked_ = 0;          // how many there are
  int passed_ = 0;          // rules of another width since the last row

  // What holds for all those rows.
  bool same_marks_ = true;
  bool same_width_ = true;
  bool all_lists_ = true;
  std::array<bool, 2> counts_up_or_down_{true, true};  // their first words, and their last

  // What holds for any.
  bool is_drawn_ = false;
  std::array<bool, 2> has_label_{};

  int matrix_size_ = 0;  // of the last board of 0s and 1s
};

}  // namespace nqueens::reading
