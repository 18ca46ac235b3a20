#include "formats/read/csplib.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "formats/read/brackets.hpp"
#include "formats/read/lists.hpp"
#include "formats/read/prose.hpp"

namespace nqueens::reading {
namespace {

using std::to_string;

// Every diagonal of the largest board.
constexpr std::size_t max_parameter_pairs = 4 * max_board_size;

struct Number {
  int value;
  std::uint64_t line;
};

class Parameters {
 public:
  explicit Parameters(Context& context) : context_(context), source_(context.source) {
    board_ = {.notation = Notation::parameters, .line = source_.line()};
  }

  void read_statement() {
    Tokens& tokens = context_.tokens;
    const Cursor word = tokens.ahead() + (tokens.ahead()->is("letting") ? 1 : 0);
    std::string name(word->text);
    std::ranges::transform(name, name.begin(), to_lower);
    tokens.move_to(word + 2);
    if (name == "n" || name == "numdiags") {
      std::optional<Number>& number = name == "n" ? n_ : numdiags_;
      if (number) source_.refuse(name + " is given twice");
      number = take_number();
    } else {
      read_pairs(name);
    }
    tokens.move_to(after_separators(tokens.ahead()));
    if (!tokens.ahead()->ends_line()) {
      source_.refuse("expected the end of the line, not " + tokens.shown());
    }
  }

  std::optional<int> finish() {
    if (numdiags_ && list_name_ != "diags") {
      source_.refuse_at(numdiags_->line, "numdiags comes without diags");
    }
    if (list_name_.empty()) return n_->value;
    if (!n_) source_.refuse_at(board_.line, list_name_ + " comes without n");
    board_.columns.assign(in_range(*n_, "n", 1, max_board_size), empty_row);
    if (list_name_ == "blocks") board_.blocked = squares(1);
    if (list_name_ == "init") board_.add_queens(squares(0));
    if (list_name_ == "diags") block_diagonals();
    context_.deliver(std::move(board_));
    return std::nullopt;
  }

 private:
  Number take_number() {
    const Token word = *next_in_brackets(context_.tokens);
    if (word.kind != 'n') source_.refuse("expected a whole number, not " + excerpt(word.text));
    context_.tokens.skip();
    return {word.value, source_.line()};
  }

  void read_pairs(const std::string& name) {
    if (!list_name_.empty()) {
      source_.refuse(name + " follows " + list_name_ +
                     ": a file has one of blocks, init and diags");
    }
    list_name_ = name;
    for (BracketList list(context_); list.next();) {
      if (pairs_.size() == max_parameter_pairs) {
        source_.refuse("more than " + to_string(max_parameter_pairs) + " pairs");
      }
      BracketList pair(context_);
      std::array<Number, 2> numbers{};
      for (Number& number : numbers) {
        if (!pair.next()) source_.refuse("a pair has fewer than two numbers");
        number = take_number();
      }
      if (pair.next()) source_.refuse("a pair has more than two numbers, or is not closed");
      pairs_.push_back({numbers[0].value, numbers[1].value, numbers[1].line});
    }
  }

  [[nodiscard]] int in_range(Number number, const std::string& what, int least, int most) const {
    if (number.value >= least && number.value <= most) return number.value;
    source_.refuse_at(number.line, what + " must be from " + to_string(least) + " to " +
                                       to_string(most) + ", not " + to_string(number.value));
  }

  [[nodiscard]] std::vector<Square> squares(int first) const {
    const int last = first + board_.size() - 1;
    const std::string a_row = "a row in " + list_name_;
    const std::string a_column = "a column in " + list_name_;
    std::vector<Square> found;
    found.reserve(pairs_.size());
    for (const auto& [row, column, line] : pairs_) {
      found.push_back({in_range({row, line}, a_row, first, last) - first,
                       in_range({column, line}, a_column, first, last) - first});
    }
    return found;
  }

  // [v, 1] is the diagonal row + column = v, and [v, 0] is row - column = v - (n - 1).
  void block_diagonals() {
    const int n = board_.size();
    const int listed = static_cast<int>(pairs_.size());
    if (numdiags_) pairs_.resize(in_range(*numdiags_, "numdiags", 0, listed));
    for (const auto& [index, direction, line] : pairs_) {
      const int diagonal = in_range({index, line}, "a diagonal", 0, 2 * n - 2);
      const bool is_sum = in_range({direction, line}, "a diagonal's direction", 0, 1) == 1;
      const int row = std::max(0, diagonal - (n - 1));
      board_.blocked_diagonals.emplace_back(
          Square{row, is_sum ? diagonal - row : row - diagonal + n - 1},
          is_sum ? Slope::rising : Slope::falling);
    }
  }

  Context& context_;
  const TextSource& source_;
  std::optional<Number> n_;
  std::optional<Number> numdiags_;
  std::string list_name_;
  std::vector<Pair> pairs_;
  ParsedBoard board_;
};

}  // namespace

bool is_parameter(Cursor line) {
  const bool is_letting = line->is("letting");
  const Cursor name = line + (is_letting ? 1 : 0);
  if (name->kind != 'w' || !(name[1].text == "=" || (is_letting && name[1].is("be")))) return false;
  if (!name->is("n")) {
    return name->is("numdiags") || name->is("diags") || name->is("blocks") || name->is("init");
  }
  // "N = 8 queens" is a title.
  return is_letting || name[2].ends_line() ||
         (name[2].kind == 'n' && after_separators(name + 3)->ends_line());
}

std::optional<int> read_parameters(Context& context) {
  Parameters parameters(context);
  Tokens& tokens = context.tokens;
  do {
    tokens.move_to(after_separators(tokens.ahead()));
    parameters.read_statement();
    do {
      tokens.next_line();
    } while (!tokens.is_at_end() && is_blank_line(tokens.ahead()));
  } while (is_parameter(after_separators(tokens.ahead())));
  return parameters.finish();
}

}  // namespace nqueens::reading
