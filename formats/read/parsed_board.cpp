// What can be said about a board that was read.
#include <algorithm>

#include "nqueens/formats.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

// As find_attack, for a board with empty rows: each line remembers the row that holds it.
std::optional<std::pair<Square, Square>> attack_among(const std::vector<int>& columns) {
  const int n = static_cast<int>(columns.size());
  std::vector<int> down(n, n), rising(2 * columns.size(), n), falling(rising);
  for (int row = 0; row < n; ++row) {
    const int column = columns[row];
    if (column == empty_row) continue;
    const int above =
        std::min({std::exchange(down[column], row), std::exchange(rising[row + column], row),
                  std::exchange(falling[n + row - column], row)});
    if (above < n) return {{{above, columns[above]}, {row, column}}};
  }
  return std::nullopt;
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
  auto attack = empty_rows == 0 ? find_attack(columns) : attack_among(columns);
  if (!extra_queens.empty() && (!attack || attack->second.row > extra_queens[0].row)) {
    attack = {{extra_queens[0].row, columns[extra_queens[0].row]}, extra_queens[0]};
  }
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
