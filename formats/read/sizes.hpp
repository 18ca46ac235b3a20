// Holds the boards to the size that the input states.
//
// A line such as "4", "2413" or "1 2 3 4" could be a size, a header or a board of its own, and only
// what follows can tell. So each is held back until the next board arrives.
#pragma once

#include <cstdint>
#include <optional>

#include "formats/read/context.hpp"

namespace nqueens::reading {

class Sizes {
 public:
  Sizes(const TextSource& source, const BoardVisitor& visit) : source_(source), visit_(visit) {}

  // From a title. It holds for every board up to the next such title.
  void state(int size, std::uint64_t line);

  // The next board that is added comes from a line that could be a header instead.
  void expect_header(int size);

  // A header that could not be a board.
  void add_header(int size, std::uint64_t line);

  // Says whether the grid that starts now is close enough to own the header that is held.
  void note_grid(bool is_close);

  // The columns of Notation::digits come as written.
  void add(ParsedBoard&& board);

  void finish();

  [[nodiscard]] std::optional<int> stated() const;
  [[nodiscard]] bool has_header() const { return held_ && held_->is_header; }
  [[nodiscard]] std::uint64_t boards() const { return boards_; }

 private:
  struct Size {
    int size = 0;
    std::uint64_t line = 0;
  };

  struct Held : Size {
    std::optional<ParsedBoard> board = {};
    bool is_header = false;
    bool is_close = false;
  };

  void add_digits(ParsedBoard&& board);
  void settle(std::optional<int> next_size, Notation next_notation);
  void pass_on(const ParsedBoard& board);
  [[noreturn]] void refuse(Size stated, int size, std::uint64_t line) const;

  const TextSource& source_;
  const BoardVisitor& visit_;
  std::optional<Held> held_;
  std::optional<int> expected_header_;
  std::optional<Size> stated_;
  std::uint64_t boards_ = 0;
  Size last_;  // the latest board
  bool last_was_stated_ = false;
};

}  // namespace nqueens::reading
