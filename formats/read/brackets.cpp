#include "formats/read/brackets.hpp"

#include <algorithm>

#include "formats/read/grid.hpp"
#include "formats/read/lists.hpp"
#include "formats/read/squares.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::reading {
namespace {

// A list of boards, each a list of rows, each a list of cells.
constexpr int max_depth = 3;

// The inner lists of one list, while they may still add up to a single board.
struct Parts {
  Grid rows;
  Pairs pairs;

  explicit Parts(Context& context) : rows(context), pairs(context) {}

  void finish() {
    rows.finish();
    pairs.finish();
  }
};

Row row_in_brackets(std::uint64_t line, std::string cells) {
  return {{.line = line, .is_drawn = true, .is_in_brackets = true}, std::move(cells)};
}

// [".Q..", "...Q", ...]
void read_strings(Context& context, BracketList& list, Token leaf) {
  for (Grid grid(context);; leaf = list.take_leaf()) {
    std::string cells(leaf.text);
    std::erase_if(cells, [](char c) { return c == ' ' || c == ',' || c == ';' || c == '|'; });
    if (cells.empty() || marks_in(cells).size() != cells.size()) {
      context.source.refuse(why_not_a_row(leaf.text));
    }
    grid.add(row_in_brackets(context.source.line(), std::move(cells)), 0);
    if (!list.next()) return grid.finish();
  }
}

// [1, 3, 0, 2], ["b4", "d3", ...] or one row, such as [0, 1, 0, 0] or [".", "Q", ".", "."].
void read_leaves(Context& context, BracketList& list, Parts& outer, bool is_nested) {
  const TextSource& source = context.source;
  Token leaf = list.take_leaf();
  const bool is_item =
      leaf.kind == 'n' ? leaf.quotes == 0 || leaf.text.size() < 4 || !is_made_of(leaf.text, "01")
                       : parse_square(leaf.text).has_value();
  if (!is_item && !leaf.text.empty() && marks_in(leaf.text).size() != 1) {
    outer.finish();
    return read_strings(context, list, leaf);
  }
  Items items(context);
  Row row = row_in_brackets(source.line(), "");
  row.is_list = true;
  bool is_row = true;
  for (;; leaf = list.take_leaf()) {
    const std::string_view mark = !is_row ? "" : leaf.text.empty() ? "." : marks_in(leaf.text);
    is_row = mark.size() == 1 && std::ssize(row.cells) <= max_grid_size;
    if (is_row) row.cells += mark;
    row.is_list = row.is_list && (leaf.kind == 'n' || !is_row);
    if (row.is_list) {
      items.add(leaf);
    } else if (!is_row) {
      source.refuse(excerpt(leaf.text) + " is not a single square, as the items before it are");
    }
    if (!list.next()) break;
  }
  const std::vector<int>& numbers = items.columns();
  if (is_nested && row.is_list && numbers.size() == 2) {
    outer.rows.finish();
    return outer.pairs.add({numbers[0], numbers[1], row.line}, true);
  }
  outer.pairs.finish();
  if (is_nested && is_row && row.cells.size() > 1) return outer.rows.add(row, 0);
  outer.rows.finish();
  if (row.is_list) return items.deliver();
  if (row.cells.size() > 1) source.refuse("a list of single squares is one row, not a board");
  outer.rows.add(row, 0);
  outer.rows.finish();
}

void read_list(Context& context, Parts& outer, int depth) {
  if (depth > max_depth) {
    context.source.refuse("brackets are nested more than " + std::to_string(max_depth) + " deep");
  }
  BracketList list(context);
  const bool has_items = list.next();
  const Token& first = *context.tokens.ahead();
  if (has_items && (first.kind != '(' || first.quotes > 0)) {
    return read_leaves(context, list, outer, depth > 1);
  }
  outer.finish();
  if (!has_items) {
    return context.deliver(
        {depth == 1 ? Notation::empty_list : Notation::columns, context.source.line()});
  }
  Parts parts(context);
  do {
    read_list(context, parts, depth + 1);
  } while (list.next());
  parts.finish();
}

}  // namespace

void read_brackets(Context& context) {
  Parts parts(context);
  read_list(context, parts, 1);
}

Cursor next_in_brackets(Tokens& tokens) {
  while (tokens.ahead()->quotes == 0 && !tokens.is_at_end()) {
    const Token& token = *tokens.ahead();
    if (token.ends_line()) {
      tokens.next_line();
    } else if (token.kind == ',' && is_one_of(token.text[0], "\t|")) {
      tokens.skip();
    } else {
      break;
    }
  }
  return tokens.ahead();
}

BracketList::BracketList(Context& context) : context_(context) {
  const Token& opening = *next_in_brackets(context.tokens);
  if (opening.kind != '(') context.source.refuse("expected '[' at " + context.tokens.shown());
  if (opening.text != "[") closing_ = opening.text == "(" ? ')' : '}';
  line_ = context.source.line();
  context.tokens.skip();
}

bool BracketList::next() {
  Tokens& tokens = context_.tokens;
  Cursor next = next_in_brackets(tokens);
  if (next->kind == ',' && next->quotes == 0 && has_item_) {
    tokens.skip();
    next = next_in_brackets(tokens);
  }
  has_item_ = true;
  if (next->is("int") && matches(next, "w(w)")) {  // Essence ends a list with "; int(1..4)"
    tokens.move_to(next + 4);
    next = next_in_brackets(tokens);
  }
  if (tokens.is_at_end()) {
    context_.source.refuse_at(line_, "a bracket opens here and is never closed");
  }
  if (next->quotes > 0 || next->is_word() || next->kind == '(') return true;
  if (next->text[0] != closing_) {
    context_.source.refuse("expected an item or " + excerpt({&closing_, 1}) + ", not " +
                           excerpt(next->text));
  }
  tokens.skip();
  return false;
}

Token BracketList::take_leaf() {
  Tokens& tokens = context_.tokens;
  const bool is_quoted = tokens.take_quote();
  if (!is_quoted && tokens.ahead()->kind == '(') {
    context_.source.refuse("this list mixes lists with other items");
  }
  leaf_.clear();
  for (; is_quoted ? !tokens.take_quote() : leaf_.empty(); tokens.skip()) {
    const Token& token = *tokens.ahead();
    if (token.kind == '\n' || leaf_.size() > max_line_length) {
      context_.source.refuse("a quote is not closed on its line, within " +
                             std::to_string(max_line_length) + " characters");
    }
    if (!leaf_.empty() && (!token.is_glued || token.text == "\t")) leaf_ += ' ';
    if (token.text != "\t") leaf_ += token.text;
  }
  const int value = number_in(leaf_);
  return {
      .kind = value < 0 ? 'w' : 'n', .quotes = is_quoted ? 1 : 0, .value = value, .text = leaf_};
}

}  // namespace nqueens::reading
