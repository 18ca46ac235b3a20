// Putting a board together from its rows or items, whether they came as lines or in brackets. Both
// builders refuse through the source, which names the line.
#pragma once

#include "formats/parsed_board.hpp"
#include "formats/squares.hpp"
#include "formats/text_source.hpp"

namespace nqueens {

class GridBuilder {
 public:
  GridBuilder(const TextSource& source, int max_size);

  // Gaps between the cells are ignored. The first row sets the size.
  void add_row(std::string_view row);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] bool is_full() const { return rows_ == board_.size(); }

  // `hint` is added to the message if rows are missing.
  ParsedBoard finish(const std::string& hint = {});

 private:
  const TextSource& source_;
  int max_size_;
  int rows_ = 0;
  ParsedBoard board_;
};

// Columns or squares, as the first item decides.
class ItemBuilder {
 public:
  ItemBuilder(const TextSource& source, int max_size);

  void add(std::string_view word);
  ParsedBoard finish();

 private:
  struct Extreme {
    int column;
    std::uint64_t line;
  };

  void add_column(std::string_view word);
  void add_square(std::string_view word);
  void count_columns_from_zero();
  void place_squares();

  const TextSource& source_;
  int max_size_;
  ParsedBoard board_;
  bool has_zero_ = false;
  Extreme largest_{0, 0};
  std::vector<NamedSquare> squares_;
};

}  // namespace nqueens
