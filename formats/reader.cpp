#include "formats/reader.hpp"

#include <algorithm>
#include <limits>

#include "formats/brackets.hpp"
#include "formats/builders.hpp"
#include "formats/csplib.hpp"
#include "formats/line_kind.hpp"
#include "formats/words.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

using std::to_string;
using Notation = ParsedBoard::Notation;

constexpr int max_title_lines = 20;
constexpr const char* accepted =
    "expected rows such as .Q.., columns such as 1 3 0 2, squares such as b4 d3, a list in "
    "brackets or CSPLib parameters (start a comment with #)";

class Reader {
 public:
  Reader(TextSource& source, int max_size, const BoardVisitor& visit)
      : source_(source), max_size_(max_size), visit_(visit) {}

  void read_all() {
    for (Line line = next_line(source_); line.kind != LineKind::end; line = next_line(source_)) {
      read(line);
    }
    if (title_lines_ > 0) refuse_title();
    if (!has_board_) source_.refuse_whole(std::string("holds no board: ") + accepted);
  }

 private:
  void read(const Line& line) {
    switch (line.kind) {
      case LineKind::row:
        return read_grid(line);
      case LineKind::items:
        return read_items();
      case LineKind::brackets:
        read_brackets(source_, max_size_, [this](const ParsedBoard& board) { deliver(board); });
        return finish_line(source_);
      case LineKind::parameter:
        return read_parameter_lines(line);
      case LineKind::title:
        note_title(source_.line(), excerpt(line.text));
        return source_.skip_line();
      default:
        refuse_unknown(line.text);
    }
  }

  // Blank lines may stand between rows, so the first row's width says where the board ends.
  void read_grid(Line line) {
    GridBuilder grid(source_, max_size_);
    do {
      grid.add_row(line.text);
      source_.skip_line();
      line = next_line(source_);
    } while (grid.is_full() ? line.kind == LineKind::row && !line.after_gap
                            : is_meant_as_row(line));
    if (grid.is_full() || title_lines_ == 0) return deliver(grid.finish());
    deliver(grid.finish(" (" + title_ + " on line " + to_string(title_line_) +
                        " is not a row, and was read as a title)"));
  }

  // A row with a slip in it is passed on too, so that the message names the slip.
  static bool is_meant_as_row(const Line& line) {
    return line.kind == LineKind::row || (line.kind != LineKind::end && !line.after_gap);
  }

  void read_items() {
    ItemBuilder items(source_, max_size_);
    for (int commas_allowed = 0;; commas_allowed = 1) {
      int commas = 0;
      for (; is_gap(source_.peek()); source_.skip(1)) {
        if (is_comma(source_.peek())) commas = std::min(commas + 1, 2);
      }
      const char next = source_.peek();
      if (next == '\n' || next == '\0' || next == '#') break;
      if (commas > commas_allowed) source_.refuse("an item is missing before a comma");
      items.add(take_word(source_));
    }
    source_.skip_line();
    deliver(items.finish());
  }

  void read_parameter_lines(const Line& first) {
    const std::uint64_t line = source_.line();
    const std::string text = excerpt(first.text);
    if (const auto board = read_parameters(source_)) return deliver(*board);
    note_title(line, text);
  }

  // Stray text between boards is more likely damage than a title, unless the first had one too.
  void note_title(std::uint64_t line, const std::string& text) {
    if (title_lines_++ == 0) {
      title_line_ = line;
      title_ = text;
    }
    if (!has_board_) has_titles_ = true;
    if (!has_titles_ || title_lines_ > max_title_lines) refuse_title();
  }

  [[noreturn]] void refuse_title() const {
    source_.refuse_at(title_line_, title_ + " is not a board: " + accepted);
  }

  [[noreturn]] void refuse_unknown(std::string_view text) const {
    source_.refuse(excerpt(text) + " is not a board: " + accepted);
  }

  void deliver(const ParsedBoard& board) {
    refuse_matrix(board);
    has_board_ = true;
    title_lines_ = 0;
    visit_(board);
  }

  // The n rows of a matrix of 0s and 1s would otherwise pass for n bad boards.
  void refuse_matrix(const ParsedBoard& board) {
    const bool is_binary = board.notation == Notation::columns && board.size() >= 4 &&
                           std::ranges::all_of(board.columns, [](int c) { return c <= 1; });
    binary_lists_ = is_binary ? binary_lists_ + 1 : 0;
    if (!is_binary || binary_lists_ != board.size()) return;
    source_.refuse_at(board.line, "the last " + to_string(binary_lists_) +
                                      " lists could be columns, or one grid of 0 and 1: write a "
                                      "grid with . and Q");
  }

  TextSource& source_;
  int max_size_;
  const BoardVisitor& visit_;
  bool has_board_ = false;
  bool has_titles_ = false;
  int title_lines_ = 0;  // since the last board; the first of them is kept for messages
  std::uint64_t title_line_ = 0;
  std::string title_;
  std::int64_t binary_lists_ = 0;
};

int puzzle_size(const TextSource& source, const ParsedBoard& board, std::optional<int> n) {
  const bool may_grow = board.notation == Notation::squares;
  if (board.size() == 0) source.refuse_at(board.line, "the list is empty: it holds no board");
  if (n && (may_grow ? *n < board.size() : *n != board.size())) {
    source.refuse_at(board.line,
                     (may_grow ? "these squares need a board of size " : "the board's size is ") +
                         to_string(board.size()) + ", but N is " + to_string(*n));
  }
  if (!n && may_grow && std::ranges::count(board.columns, empty_row) > 0) {
    source.refuse_at(board.line, "these squares do not tell the board's size: give N as well");
  }
  return n.value_or(board.size());
}

}  // namespace

ByteSource bytes_in(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t size = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(size);
    return size;
  };
}

void read_boards(ByteSource bytes, std::string name, const BoardVisitor& visit) {
  TextSource source(std::move(bytes), std::move(name), std::numeric_limits<std::uint64_t>::max());
  Reader(source, max_solve_size, visit).read_all();
}

Board read_puzzle(ByteSource bytes, std::string name, std::optional<int> n) {
  TextSource source(std::move(bytes), std::move(name), max_puzzle_bytes);
  ParsedBoard only;
  const BoardVisitor keep = [&](const ParsedBoard& board) {
    if (only.line != 0) {
      source.refuse_at(board.line, "a second board, after one of size " + to_string(only.size()) +
                                       " on line " + to_string(only.line) +
                                       ": a puzzle is a single board");
    }
    only = board;
  };
  Reader(source, Board::max_size, keep).read_all();
  return only.to_puzzle(puzzle_size(source, only, n));
}

}  // namespace nqueens
