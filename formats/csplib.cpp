#include "formats/csplib.hpp"

#include <array>

#include "formats/brackets.hpp"
#include "formats/line_kind.hpp"
#include "formats/words.hpp"

namespace nqueens {
namespace {

using std::to_string;

constexpr std::size_t max_pairs = 1 << 16;

struct Number {
  int value;
  std::uint64_t line;
};

using Pair = std::array<Number, 2>;

class Parameters {
 public:
  explicit Parameters(TextSource& source) : source_(source), first_line_(source.line()) {}

  // "letting n = 8", where "letting" may be left out and "be" may stand for "=".
  void read_statement() {
    std::string name = take_name();
    if (name == "letting") name = take_name();
    source_.skip_spaces();
    if (source_.peek() == '=') {
      source_.skip(1);
    } else if (take_name() != "be") {
      source_.refuse("expected '=' after " + excerpt(name));
    }
    if (name == "n" || name == "numdiags") {
      std::optional<Number>& number = name == "n" ? n_ : numdiags_;
      if (number) source_.refuse(name + " is given twice");
      number = take_number();
    } else if (name == "blocks" || name == "init" || name == "diags") {
      read_pairs(name);
    } else {
      source_.refuse("unknown parameter " + excerpt(name) +
                     ": expected n, blocks, init, numdiags or diags");
    }
  }

  std::optional<ParsedBoard> finish() {
    if (numdiags_ && list_name_ != "diags") {
      source_.refuse_at(numdiags_->line, "numdiags comes without diags");
    }
    if (list_name_.empty()) return std::nullopt;
    if (!n_) source_.refuse_at(first_line_, list_name_ + " comes without n");
    board_.notation = ParsedBoard::Notation::parameters;
    board_.line = first_line_;
    board_.columns.assign(in_range(*n_, "n", 1, Board::max_size), empty_row);
    if (list_name_ == "blocks") board_.blocked = squares(1);
    if (list_name_ == "init") board_.add_queens(squares(0));
    if (list_name_ == "diags") block_diagonals();
    return std::move(board_);
  }

 private:
  std::string take_name() {
    std::string name;
    source_.skip_spaces();
    for (; is_letter(source_.peek()) && name.size() < max_word_length; source_.skip(1)) {
      name += to_lower(source_.peek());
    }
    return name;
  }

  Number take_number() {
    next_in_brackets(source_);
    const std::string_view word = take_word(source_);
    const std::optional<int> value = parse_digits(word);
    if (!value) source_.refuse("expected a small whole number, not " + excerpt(word));
    return {*value, source_.line()};
  }

  void read_pairs(const std::string& name) {
    if (!list_name_.empty()) {
      source_.refuse(name + " follows " + list_name_ +
                     ": a file has one of blocks, init and diags");
    }
    list_name_ = name;
    for (BracketList list(source_); list.next();) {
      if (pairs_.size() == max_pairs)
        source_.refuse("more than " + to_string(max_pairs) + " pairs");
      pairs_.push_back(take_pair());
    }
  }

  Pair take_pair() {
    BracketList list(source_);
    Pair pair{};
    for (Number& number : pair) {
      if (!list.next()) source_.refuse("a pair has fewer than two numbers");
      number = take_number();
    }
    if (list.next()) source_.refuse("a pair has more than two numbers, or is not closed");
    return pair;
  }

  [[nodiscard]] int in_range(Number number, const std::string& what, int least, int most) const {
    if (number.value >= least && number.value <= most) return number.value;
    source_.refuse_at(number.line, what + " must be from " + to_string(least) + " to " +
                                       to_string(most) + ", not " + to_string(number.value));
  }

  [[nodiscard]] std::vector<Square> squares(int first) const {
    const int last = first + board_.size() - 1;
    std::vector<Square> found;
    found.reserve(pairs_.size());
    for (const auto& [row, column] : pairs_) {
      found.push_back({in_range(row, "a row in " + list_name_, first, last) - first,
                       in_range(column, "a column in " + list_name_, first, last) - first});
    }
    return found;
  }

  // [v, 1] is the diagonal row + column = v, and [v, 0] is row - column = v - (n - 1).
  void block_diagonals() {
    const int n = board_.size();
    const int listed = static_cast<int>(pairs_.size());
    if (numdiags_) pairs_.resize(in_range(*numdiags_, "numdiags", 0, listed));
    for (const auto& [index, direction] : pairs_) {
      const int diagonal = in_range(index, "a diagonal", 0, 2 * n - 2);
      const bool is_sum = in_range(direction, "a diagonal's direction", 0, 1) == 1;
      for (int row = 0; row < n; ++row) {
        const int column = is_sum ? diagonal - row : row - diagonal + n - 1;
        if (column >= 0 && column < n) board_.add_block({row, column});
      }
    }
  }

  TextSource& source_;
  std::uint64_t first_line_;
  std::optional<Number> n_;
  std::optional<Number> numdiags_;
  std::string list_name_;
  std::vector<Pair> pairs_;
  ParsedBoard board_;
};

}  // namespace

std::optional<ParsedBoard> read_parameters(TextSource& source) {
  Parameters parameters(source);
  do {
    parameters.read_statement();
    finish_line(source);
  } while (next_line(source).kind == LineKind::parameter);
  return parameters.finish();
}

}  // namespace nqueens
