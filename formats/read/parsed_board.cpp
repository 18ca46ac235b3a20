// What can be said about a board that was read.
#include <algorithm>

#include "nqueens/formats.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

// The first attack in reading order, on a board with rows that have no queen or several.
std::optional<std::pair<Square, Square>> attack_among(const ParsedBoard& parsed) {
  Board board(parsed.size());
  const int last_row = parsed.extra_queens.empty() ? parsed.size() - 1 : parsed.extra_queens[0].row;
  for (int row = 0; row <= last_row; ++row) {
    if (parsed.columns[row] != empty_row) board.place({row, parsed.columns[row]});
  }
  if (!parsed.extra_queens.empty()) board.place(parsed.extra_queens[0]);
  return board.attacking_pair();
}

// One queen's share of a board, and what stands between two of those.
std::pair<std::string, std::string_view> written(const ParsedBoard& model, Square queen, int n) {
  using std::to_string;
  const std::string column = to_string(queen.column + model.first_number);
  const auto run = [](int length) { return length == 0 ? "" : to_string(length); };
  switch (model.style) {
    case ParsedBoard::Style::fen:
      return {run(queen.column) + "Q" + run(n - 1 - queen.column), "/"};
    case ParsedBoard::Style::squares:
      return {square_name(queen, n), " "};
    case ParsedBoard::Style::pairs:
      return {
          std::string("(").append(to_string(queen.row + model.first_number)) + ", " + column + ")",
          " "};
    default:
      return {column, model.style == ParsedBoard::Style::digits && n < 10 ? "" : " "};
  }
}

}  // namespace

std::optional<std::string> ParsedBoard::fault() const {
  using std::to_string;
  const int n = size();
  const auto empty_rows = std::ranges::count(columns, empty_row);
  const bool is_plain_list = empty_rows == 0 && extra_queens.empty();
  const auto attack = is_plain_list ? find_attack(columns) : attack_among(*this);
  if (attack) return describe_attack(*attack, n);
  if (empty_rows == 0) return std::nullopt;
  const bool has_only_crosses = blocked && empty_rows == n && style <= Style::fen;
  return "unfinished: " + to_string(n - empty_rows) + " of " + to_string(n) + " queens, and row " +
         to_string(std::ranges::find(columns, empty_row) - columns.begin()) + " has none" +
         (has_only_crosses ? " (X and # were read as blocked squares: a queen is Q)" : "");
}

std::string ParsedBoard::write_alike(std::span<const int> solution) const {
  std::string text;
  if (style == Style::grid || style == Style::json) {
    append_solution(style == Style::grid ? TextFormat::board : TextFormat::jsonl, solution, text);
    if (!text.empty()) text.pop_back();
    return text;
  }
  const int n = static_cast<int>(solution.size());
  for (int row = 0; row < n; ++row) {
    const auto [item, between] = written(*this, {row, solution[row]}, n);
    text.append(row == 0 ? "" : between).append(item);
  }
  return text;
}

}  // namespace nqueens
