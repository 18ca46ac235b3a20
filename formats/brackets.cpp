#include "formats/brackets.hpp"

#include "formats/builders.hpp"
#include "formats/line_kind.hpp"
#include "formats/words.hpp"

namespace nqueens {
namespace {

// A list of boards, each a list of rows, each a list of cells.
constexpr int max_depth = 3;

class BracketReader {
 public:
  BracketReader(TextSource& source, int max_size, const BoardVisitor& visit)
      : source_(source), max_size_(max_size), visit_(visit) {}

  // A list of cells is not a board but a row of the list around it, and is returned.
  std::optional<std::string> read_list(int depth) {
    if (depth > max_depth) {
      source_.refuse("brackets are nested more than " + std::to_string(max_depth) + " deep");
    }
    BracketList list(source_);
    if (!list.next()) {
      visit_(ItemBuilder(source_, max_size_).finish());
    } else if (is_opening(source_.peek())) {
      read_lists(list, depth);
    } else {
      return read_leaves(list);
    }
    return std::nullopt;
  }

  void read_outermost() {
    if (!read_list(1)) return;
    source_.refuse("a list of single squares is one row, not a board");
  }

 private:
  void read_lists(BracketList& list, int depth) {
    GridBuilder grid(source_, max_size_);
    bool has_boards = false;
    do {
      const std::optional<std::string> row = read_list(depth + 1);
      if (row) grid.add_row(*row);
      has_boards = has_boards || !row;
      if (has_boards && grid.rows() > 0) source_.refuse("this list mixes rows with boards");
    } while (list.next());
    if (!has_boards) visit_(grid.finish());
  }

  std::optional<std::string> read_leaves(BracketList& list) {
    const std::string first(take_leaf());
    if (first.empty() || is_digit(first[first.size() - 1])) {
      ItemBuilder items(source_, max_size_);
      for (items.add(first); list.next();) items.add(take_leaf());
      visit_(items.finish());
      return std::nullopt;
    }
    GridBuilder grid(source_, max_size_);
    grid.add_row(first);
    bool more = list.next();
    if (first.size() == 1 && more) return read_cells(list, first);
    for (; more; more = list.next()) grid.add_row(take_leaf());
    visit_(grid.finish());
    return std::nullopt;
  }

  std::string read_cells(BracketList& list, std::string row) {
    do {
      const std::string_view cell = take_leaf();
      if (cell.size() != 1 || is_gap(cell[0])) {
        source_.refuse(excerpt(cell) + " is not a single square, as the list's first item is");
      }
      row += cell;
      if (row.size() > max_line_length) source_.refuse("the row is too long");
    } while (list.next());
    return row;
  }

  // A word, or the text between quotes.
  std::string_view take_leaf() {
    const char quote = source_.peek();
    if (is_opening(quote)) source_.refuse("this list mixes lists with other items");
    if (!is_quote(quote)) return take_word(source_);
    source_.skip(1);
    // A whole listing may be one line, so look no further than the string needs.
    for (std::size_t most = max_word_length; most <= max_line_length; most *= 2) {
      const std::string_view ahead = source_.peek_line(most);
      if (const std::size_t end = ahead.find(quote); end != std::string_view::npos) {
        source_.skip(end + 1);
        return ahead.substr(0, end);
      }
    }
    source_.refuse("a quote is not closed on its line, within " + std::to_string(max_line_length) +
                   " characters");
  }

  TextSource& source_;
  int max_size_;
  const BoardVisitor& visit_;
};

}  // namespace

void read_brackets(TextSource& source, int max_size, const BoardVisitor& visit) {
  BracketReader(source, max_size, visit).read_outermost();
}

BracketList::BracketList(TextSource& source)
    : source_(source), closing_(next_in_brackets(source) == '(' ? ')' : ']'), line_(source.line()) {
  if (!is_opening(source.peek())) {
    source.refuse("expected '[' at " + excerpt(source.peek_line(max_word_length)));
  }
  source.skip(1);
}

bool BracketList::next() {
  if (next_in_brackets(source_) == ',' && has_item_) source_.skip(1);
  const char next = next_in_brackets(source_);
  if (next == '\0') source_.refuse_at(line_, "a bracket opens here and is never closed");
  if (next == closing_) {
    source_.skip(1);
    return false;
  }
  if (is_comma(next) || is_closing(next)) {
    source_.refuse("expected an item or " + excerpt({&closing_, 1}) + ", not " +
                   excerpt({&next, 1}));
  }
  has_item_ = true;
  return true;
}

}  // namespace nqueens
