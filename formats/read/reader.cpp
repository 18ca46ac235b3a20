#include "formats/read/reader.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "formats/read/brackets.hpp"
#include "formats/read/csplib.hpp"
#include "formats/read/grid.hpp"
#include "formats/read/lists.hpp"
#include "formats/read/marks.hpp"
#include "formats/read/prose.hpp"
#include "formats/read/sizes.hpp"
#include "nqueens/formats.hpp"

namespace nqueens {
namespace reading {
namespace {

using std::to_string;

// A solver's banner and statistics. Endless text is refused here.
constexpr int max_title_lines = 100;

constexpr const char* accepted =
    "expected rows such as .Q.., columns such as 1 3 0 2, squares such as b4 d3, pairs such as "
    "(0, 1), a list in brackets, FEN or CSPLib parameters (start a comment with #)";

// Only numbers, and this many, with no empty cell before or between them.
bool has_numbers(Cursor token, int count) {
  while (token->text == "\t") ++token;
  for (; count > 0; --count) {
    if (token->kind != 'n') return false;
    if ((++token)->kind == ',') ++token;
    while (token->text == "\t") ++token;
  }
  return after_separators(token)->ends_line();
}

// Gives each line to the reader of its notation.
class Reader {
 public:
  Reader(TextSource& source, bool is_puzzle, std::optional<int> n, const BoardVisitor& visit)
      : context_{source, Tokens(source), is_puzzle}, n_(n), sizes_(source, visit) {
    context_.deliver = [this](ParsedBoard&& board) { deliver(std::move(board)); };
  }

  void read_all(bool may_be_empty) {
    while (!tokens_.is_at_end()) read_line();
    finish_open_board();
    sizes_.finish();
    if (sizes_.boards() > 0 || may_be_empty) return;
    if (title_lines_ > 0) refuse_title();
    source_.refuse_whole(std::string("holds no board: ") + accepted);
  }

 private:
  // Also reads what is left of a line after a board in brackets.
  void read_line() {
    const Cursor line = tokens_.ahead();
    if (is_blank_line(line)) return pass_line(true);
    const bool is_whole = tokens_.is_whole_line();
    if (const auto header = is_whole ? find_header(line) : std::nullopt) {
      return read_header(*header);
    }
    if (is_whole && read_row(line)) return;
    if (is_rule(line)) return pass_line(false);
    if (gap_ == 0 && grid_.lacks_rows()) source_.refuse(why_not_a_row(tokens_.rest_of_line()));
    const Cursor first = after_separators(line);
    if (has_numbers(line, 1)) return read_number(*first);
    if (has_numbers(line, 2)) return read_pairs(first, false);
    if (is_parameter(first)) return read_parameter_lines();
    context_.size = size_stated_so_far();
    const Start start = find_board(context_);
    start.kind == Start::none ? read_title() : read_board(start);
  }

  void pass_line(bool is_blank) {
    gap_ = std::min(gap_ + 1, max_title_lines);
    after_blank_ = after_blank_ || is_blank;
    tokens_.next_line();
  }

  void end_data_line() {
    gap_ = square_lines_ = 0;
    after_blank_ = false;
    tokens_.next_line();
  }

  bool read_row(Cursor line) {
    std::optional<Row> row = scan_row(line);
    if (!row || (matches(line, "nwn") && stated_size(line))) return false;
    // These are rows only where one is due: "Q. ..", a number on its own, and a pair.
    // "4,,," states the size of a sheet, but "4,,,," is its empty top row, with a label.
    const bool is_size = row->is_one_word && row->labels[0] > 1 && has_numbers(line, 1) &&
                         !sizes_.has_header() && std::ssize(row->cells) != row->labels[0] + 1;
    const bool is_short =
        row->is_list && row->cells.size() < 4 && has_numbers(after_separators(line), 2);
    const bool is_tiny = row->is_list && (row->cells.size() < 3 || is_short);
    if (row->is_grouped && is_rule(line)) return false;
    if ((row->is_grouped || is_tiny) && !grid_.lacks_rows()) return false;
    if ((is_size && grid_.is_empty()) || (row->is_list && std::ssize(row->cells) > max_grid_size)) {
      return false;
    }
    pairs_.finish();
    if (grid_.is_empty()) sizes_.note_grid(!after_blank_ || after_separators(line)->kind == 'n');
    row->line = source_.line();
    grid_.add(*row, gap_ + (row->is_in_brackets ? 1 : 0));
    end_data_line();
    return true;
  }

  // The columns' names may also stand right below their grid.
  void read_header(Header header) {
    const int size = header.size;
    const bool is_below_grid = !grid_.is_empty() && !after_blank_;
    finish_open_board();
    const Start start = find_board(context_);
    const bool has_corner = is_one_of(tokens_.ahead()->text[0], ",;");
    const bool is_list =
        start.kind == Start::items && after_separators(start.at) == header.first && !has_corner;
    if (is_below_grid && last_grid_size_ == size) return end_data_line();
    if (!is_list) {
      sizes_.add_header(size, source_.line());
      return end_data_line();
    }
    sizes_.expect_header(size);
    read_board(start);
  }

  void read_number(const Token& number) {
    finish_open_board();
    deliver_digits(context_, number.text, source_.line());
    end_data_line();
  }

  void read_pairs(Cursor first, bool is_wordy) {
    grid_.finish();
    context_.size = size_stated_so_far();
    tokens_.move_to(first);
    pairs_.read_line(gap_, is_wordy);
    end_data_line();
  }

  void read_parameter_lines() {
    finish_open_board();
    const std::uint64_t line = source_.line();
    const std::string text = tokens_.shown();
    gap_ = 1;
    if (const std::optional<int> size = read_parameters(context_)) {
      note_title(line, text);
      sizes_.state(*size, line);
    }
  }

  void read_board(Start start) {
    const Cursor line = tokens_.ahead();
    const bool is_fact = start.at != line && start.at->is_glued && start.at[-1].kind == 'w';
    if (start.kind != Start::pairs) finish_open_board();
    if (const std::optional<int> size = stated_size(line, start.at)) {
      finish_open_board();
      sizes_.state(*size, source_.line());
    }
    context_.size = size_stated_so_far();
    const bool names_queens = std::any_of(line, start.at + 1, [](const Token& word) {
      return word.starts_with("q") || word.starts_with("sol") || word.starts_with("ans") ||
             word.starts_with("out");
    });
    const bool has_label =
        std::any_of(line, start.at, [](const Token& token) { return token.kind == 'w'; });
    if (start.kind == Start::pairs) {
      grid_.finish();
      const bool is_wordy = !is_fact && is_title(line);
      if (has_label && !names_queens && !is_wordy) odd_label_ = tokens_.shown();
      return read_pairs(is_fact ? start.at - 1 : start.at, is_wordy);
    }
    odd_label_ = has_label && !names_queens ? tokens_.shown() : "";
    tokens_.move_to(start.at);
    if (has_numbers(tokens_.ahead(), 1)) return read_number(*tokens_.ahead());
    if (start.kind == Start::items) read_items(context_);
    if (start.kind == Start::brackets) read_brackets(context_);
    if (start.kind == Start::fen) {
      read_fen(context_, tokens_.ahead()->text);
      tokens_.skip();
      if (tokens_.ahead()->is("w") || tokens_.ahead()->is("b")) {
        return end_data_line();  // w - - 0 1
      }
    }
    // Anything but punctuation after the board is a title or another board.
    while (is_one_of(tokens_.ahead()->kind, ",)") || tokens_.ahead()->text == ".") tokens_.skip();
    if (tokens_.ahead()->ends_line()) end_data_line();
  }

  void read_title() {
    const Cursor line = tokens_.ahead();
    const std::optional<int> size = stated_size(line);
    const bool is_size = size && (line->kind == 'w' || line[1].is("x"));
    if (!is_size && !is_title(line)) {
      if (!tokens_.is_whole_line()) tokens_.next_line();
      source_.refuse(tokens_.shown() + " is not a board: " + accepted);
    }
    finish_open_board();
    note_title(source_.line(), tokens_.shown());
    if (size) sizes_.state(*size, source_.line());
    refuse_square_of_titles(line);
    pass_line(true);
  }

  void note_title(std::uint64_t line, const std::string& text) {
    if (title_lines_++ == 0) first_title_ = {line, text};
    if (title_lines_ > max_title_lines) refuse_title();
    context_.title_hint =
        " (" + text + " on line " + to_string(line) + " is not a row, and was read as a title)";
  }

  // Four lines of four characters are a board, whatever the characters are.
  void refuse_square_of_titles(Cursor token) {
    int width = 0;
    for (; token->kind != '\n'; ++token)
      width += token->is_word() ? static_cast<int>(token->text.size()) : 0;
    square_lines_ = std::exchange(square_width_, width) == width ? square_lines_ + 1 : 1;
    if (width < 4 || square_lines_ < width) return;
    source_.refuse(
        "the last " + to_string(width) +
        " lines could be a title or a board: start a comment with #, or use Q and . for a board");
  }

  [[noreturn]] void refuse_title() const {
    source_.refuse_at(first_title_.first, first_title_.second + " is not a board: " + accepted);
  }

  [[nodiscard]] std::optional<int> size_stated_so_far() const {
    const std::optional<int> stated = sizes_.stated();
    return stated ? stated : n_;
  }

  void finish_open_board() {
    last_grid_size_ = 0;
    grid_.finish();
    pairs_.finish();
  }

  void deliver(ParsedBoard&& board) {
    if (context_.is_puzzle && board.notation == Notation::squares && !odd_label_.empty()) {
      source_.refuse_at(
          board.line,
          odd_label_ +
              " could give queens or blocked squares: call them queens, or draw a grid with X");
    }
    if (board.notation == Notation::grid) last_grid_size_ = board.size();
    title_lines_ = 0;
    context_.title_hint.clear();
    sizes_.add(std::move(board));
  }

  Context context_;
  TextSource& source_ = context_.source;
  Tokens& tokens_ = context_.tokens;
  std::optional<int> n_;
  Sizes sizes_;
  Grid grid_{context_};
  Pairs pairs_{context_};

  int gap_ = 1;               // lines passed since the last that held part of a board
  bool after_blank_ = false;  // not all of them were rules
  int last_grid_size_ = 0;
  std::string odd_label_;  // in front of squares, and silent on whether they are queens

  int title_lines_ = 0;  // since the last board
  std::pair<std::uint64_t, std::string> first_title_;
  int square_width_ = 0;
  int square_lines_ = 0;  // titles in a row with that many characters
};

}  // namespace
}  // namespace reading

void read_boards(ByteSource bytes, std::string name, const BoardVisitor& visit, bool may_be_empty) {
  reading::TextSource source(
      Decoder(std::move(bytes), std::move(name), std::numeric_limits<std::uint64_t>::max()));
  reading::Reader(source, false, std::nullopt, visit).read_all(may_be_empty);
}

Board read_puzzle(ByteSource bytes, std::string name, std::optional<int> n) {
  using std::to_string;
  reading::TextSource source(Decoder(std::move(bytes), std::move(name), max_puzzle_bytes));
  ParsedBoard only;
  const BoardVisitor keep = [&](const ParsedBoard& board) {
    if (board.notation == ParsedBoard::Notation::empty_list) return;  // as in "Fixed: []"
    if (only.line != 0) {
      source.refuse_at(board.line, "a second board, after one of size " + to_string(only.size()) +
                                       " on line " + to_string(only.line) +
                                       ": a puzzle is a single board");
    }
    only = board;
  };
  reading::Reader(source, true, n, keep).read_all(false);
  if (only.size() == 0) source.refuse_whole("holds no board: the list is empty");
  if (n && *n != only.size()) {
    const bool are_squares = only.notation == ParsedBoard::Notation::squares;
    source.refuse_at(
        only.line, (are_squares ? "these squares need a board of size " : "the board's size is ") +
                       to_string(only.size()) + ", but N is " + to_string(*n));
  }
  return only.to_puzzle();
}

}  // namespace nqueens
