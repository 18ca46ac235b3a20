// The one reader of boards. Its rule is that every square, pair, list and row in the input is used,
// or the input is refused. This file sorts the lines, and the later stages each take whole blocks:
//
//   Text, Tokens         decode the bytes, and cut each line into tokens
//   scan_row             takes a line that is a row of a grid
//   LineScanner, Lists   take any other line apart into data and the words that label it
//   Labels               says whether squares are queens, blocked, or in doubt
//   Grid, Numbers        hold rows and bare numbers until their block can be read as a whole
//   Boards               groups squares, checks sizes, and hands on each board
//
// Four words recur. A mark is one square of a grid, such as Q or a dot. A place is a square's name
// or a pair of numbers. A label is the words beside some data. A title is a line with only words.
#include <limits>
#include <set>

#include "formats/read/line.hpp"

namespace nqueens {
namespace reading {
namespace {

// Enough for a solver's banner and progress. Endless text is refused here.
constexpr int max_title_lines = 10'000;

constexpr const char* accepted =
    "expected rows such as .Q.., columns such as 1 3 0 2, squares such as b4 d3, pairs such as "
    "(0, 1), a list in brackets, FEN or CSPLib parameters";

// Markdown's "```" or "```text", but not "```1 3 0 2```".
bool is_fence(Cursor line) {
  return line->text.starts_with("```") && match(line, "w\n") && !has_any(line->text, "0123456789Q");
}

// "=====" or "+---+---+".
bool is_rule(Cursor line) {
  while (line->kind != '\n' && is_made_of(line->text, "-=+_*~:|<>^/\\,;\t")) ++line;
  return line->kind == '\n';
}

// "EEEW" or "empty queen empty empty": a row in marks that we do not know.
bool is_pattern(Cursor line) {
  std::set<std::string_view> kinds;
  int cells = 0;
  for (Cursor word = line; !word->ends_line() && kinds.size() < 3; ++word) {
    if (!word->is_word()) continue;
    if (!std::ranges::all_of(word->text, is_letter) || !is_prose(*word) ||
        !marks_in(*word).empty()) {
      return false;
    }
    const std::size_t step = match(line, "w\n") ? 1 : word->text.size();
    for (std::size_t i = 0; i < word->text.size(); i += step, ++cells) {
      kinds.insert(word->text.substr(i, step));
    }
  }
  return cells > 3 && kinds.size() < 3;
}

class Reader {
 public:
  Reader(ByteSource bytes, const ReadOptions& options, const BoardVisitor& visit)
      : options_(options),
        tokens_(std::move(bytes),
                visit ? std::numeric_limits<std::uint64_t>::max() : max_puzzle_bytes),
        labels_(tokens_, options, visit) {}

  // Returns the board if the input is a puzzle.
  std::optional<ParsedBoard> read_all() {
    for (; !tokens_.is_at_end(); tokens_.next_line()) read_line(tokens_.ahead());
    lists_.end_input();
    labels_.grid.finish(true);
    labels_.numbers.finish(true);
    labels_.end_input();
    std::optional<ParsedBoard> puzzle = boards_.finish();
    labels_.numbers.end_input();
    if (boards_.count() > 0) return puzzle;
    if (titles > 0) refuse_title();
    if (!boards_.is_puzzle() && (options_.n || lists_.has_empty_list)) return std::nullopt;
    refuse(0, std::string("holds no board: ") +
                  (lists_.has_empty_list ? "the list is empty" : accepted));
  }

  std::uint64_t titles = 0;

 private:
  void read_line(Cursor line) {
    Cursor first = line;
    while (first->is('\t')) ++first;
    if (line->kind == '\n' || is_fence(first)) return labels_.add_blank_line();
    if (tokens_.is_whole_line()) {
      // The names of the columns state the size, so that no column can be lost.
      if (const int size = columns_in_header(line); size > 0) return labels_.add_size(size);
      std::optional<Row> row = scan_row(line, tokens_.line());
      if (row && is_row_here(*row, first)) {
        labels_.add_row(std::move(*row));
        return end_data_line();
      }
    }
    if (first->is_comment) return labels_.add_comment(first);
    if (is_rule(line)) return labels_.grid.add_rule();
    const bool is_in_list = is_one_of(first->kind, "()") || first->is(',');
    if (!is_in_list && labels_.grid.lacks_row(tokens_.line())) {
      tokens_.refuse(why_not_a_row(tokens_.text()));
    }
    const Cursor number = after_separators(line);
    if (number->kind != 'n' || !after_separators(number + 1)->ends_line()) {
      return read_other_line(line);
    }
    labels_.begin_board();
    labels_.numbers.add_single(number->text, tokens_.line(), titles_in_a_row_ > 0);
    end_data_line();
  }

  // Some lines could be a row or something else, and then what came before decides.
  [[nodiscard]] bool is_row_here(const Row& row, Cursor first) const {
    const std::optional<Notation> notation = options_.notation;
    // "0 1" and "Q. .." are rows only where one is due, and "# ----" is a comment.
    const bool is_short = row.is_numeric && (row.filled == 2 || row.cells.size() < 3);
    const bool is_grouped =
        row.filled > row.words && row.words > 1 && row.labels[0] < 0 && row.labels[1] < 0;
    if (first->is_comment && (is_grouped || !is_made_of(row.cells, "QqXx#._- "))) return false;
    if (is_short || is_grouped) {
      return notation == Notation::grid || (labels_.grid.lacks_row(row.line) && !is_rule(first));
    }
    if (row.is_numeric && row.filled > 2) {
      const bool is_column = row.words == 1 && labels_.numbers.singles() > 1;
      return !is_column && row.filled <= max_grid_size + 2 &&
             notation.value_or(Notation::grid) == Notation::grid;
    }
    // "1 x 1" is a size.
    if (match(first, "nwn") && first[1].is("x") && first[0].value == first[2].value) return false;
    if (row.words != 1 || !labels_.grid.is_empty()) return true;
    // "4,,," states the size of a sheet, but "4,,,," is its empty top row, with a label.
    const auto spare = std::ssize(row.cells) - first->value;
    if (first->value > 1) return spare == 1 || spare == 2;
    // "X100" is a row, unless the stated size is large enough to have a square of that name.
    const std::optional<NamedSquare> square = parse_square(first->text);
    return !square || square->size() > boards_.size().value_or(0);
  }

  void read_other_line(Cursor line) {
    if (is_pattern(line)) tokens_.refuse(why_not_a_row(tokens_.text()) + way_out);
    const std::uint64_t used_before = labels_.used_count;
    LineScanner scanner(tokens_, labels_, lists_);
    scanner.scan();
    if (labels_.used_count != used_before) return end_data_line();
    if (!scanner.has_prose) return;
    labels_.grid.finish();
    if (titles_in_a_row_ == 0 || titles == 0) {
      first_title_ = {tokens_.line(), excerpt(tokens_.text())};
    }
    titles += scanner.has_size ? 0 : 1;
    if (++titles_in_a_row_ > max_title_lines) refuse_title();
  }

  void end_data_line() {
    labels_.end_clause();
    titles_in_a_row_ = 0;
  }

  [[noreturn]] void refuse_title() const {
    refuse(first_title_.first, first_title_.second + " is not a board: " + accepted);
  }

  const ReadOptions& options_;
  Tokens tokens_;
  Labels labels_;
  Boards& boards_ = labels_.boards;
  Lists lists_{tokens_, labels_};

  int titles_in_a_row_ = 0;
  std::pair<Line, std::string> first_title_;  // the first of those, for a message
};

}  // namespace
}  // namespace reading

Notation notation_named(std::string_view name) {
  constexpr std::string_view names[] = {"grid",  "columns",      "numbered",    "column-per-line",
                                        "pairs", "pairs-from-0", "pairs-from-1"};
  const auto found = std::ranges::find(names, name);
  if (found != std::end(names)) return static_cast<Notation>(found - names);
  std::string message = "unknown notation " + reading::excerpt(name) + ": expected ";
  for (const std::string_view known : names) {
    message.append(known == names[0] ? "" : ", ").append(known);
  }
  throw std::invalid_argument(message);
}

ByteSource bytes_in(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t size = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(size);
    return size;
  };
}

std::uint64_t read_boards(ByteSource bytes, const BoardVisitor& visit,
                          const ReadOptions& options) try {
  reading::Reader reader(std::move(bytes), options, visit);
  reader.read_all();
  return reader.titles;
} catch (const reading::Refusal& refusal) {
  throw std::invalid_argument(options.name + refusal.what());
}

Board read_puzzle(ByteSource bytes, const ReadOptions& options) try {
  const BoardVisitor none;
  ParsedBoard parsed = *reading::Reader(std::move(bytes), options, none).read_all();
  Board board = parsed.blocked ? std::move(*parsed.blocked) : Board(parsed.size());
  for (int row = 0; row < parsed.size(); ++row) {
    if (parsed.columns[row] != empty_row) board.place({row, parsed.columns[row]});
  }
  for (const Square queen : parsed.extra_queens) board.place(queen);
  return board;
} catch (const reading::Refusal& refusal) {
  throw std::invalid_argument(options.name + refusal.what());
}

Board parse_board(std::string_view text, const ReadOptions& options) {
  return read_puzzle(bytes_in(text), options);
}

std::vector<Square> parse_squares(std::string_view list, int n) {
  if (n == 0) throw std::invalid_argument("a board of size 0 has no squares");
  constexpr std::string_view gaps = " ,;'\"";
  std::vector<Square> squares;
  std::size_t start = list.find_first_not_of(gaps);
  if (start == list.npos) start = 0;
  do {
    const std::string_view word = list.substr(start, list.find_first_of(gaps, start) - start);
    const std::optional<reading::NamedSquare> square = reading::parse_square(word);
    if (!square || square->size() > n) {
      throw std::invalid_argument("expected squares from a1 to " + square_name({0, n - 1}, n) +
                                  " with commas between them, not '" +
                                  std::string(word.empty() ? list : word) + "'");
    }
    squares.push_back({n - square->rank, square->file - 1});
    start = list.find_first_not_of(gaps, start + word.size());
  } while (start != list.npos);
  return squares;
}

}  // namespace nqueens
