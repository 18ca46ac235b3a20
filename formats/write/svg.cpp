// One unit is one square, and every coordinate that is computed is a whole number, so the text is
// the same in any locale.
#include "nqueens/formats.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace nqueens {
namespace {

constexpr int pixels_per_square = 24;
constexpr int max_pixels = 8000;
constexpr int min_boards_in_row = 4;

// A crown with five points on a base, drawn in a square of side 100.
constexpr std::string_view definitions = R"svg(<defs>
<g id="crown" transform="scale(.01)" stroke-width="3" stroke-linejoin="round">
<path d="M27 70 14 32 33 53 31 23 44 51 50 19 56 51 69 23 67 53 86 32 73 70Z"/>
<circle cx="14" cy="29" r="5"/><circle cx="31" cy="20" r="5"/><circle cx="50" cy="16" r="5"/>
<circle cx="69" cy="20" r="5"/><circle cx="86" cy="29" r="5"/>
<path d="M28 76H72L78 87H22Z"/>
</g>
<use id="queen" xlink:href="#crown" fill="#1d1d1f" stroke="#1d1d1f"/>
<g id="fixed"><rect width="1" height="1" fill="#2563a8"/>
<use xlink:href="#crown" fill="#fff" stroke="#fff"/></g>
<g id="blocked"><rect width="1" height="1" fill="#555" fill-opacity=".45"/>
<path d="M.28 .28 .72 .72M.72 .28 .28 .72" stroke="#8c1616" stroke-width=".1" stroke-linecap="round"/></g>
)svg";

// Copies the pattern with the next number in place of each '%'.
void append(std::string& svg, std::string_view pattern, std::initializer_list<long long> numbers) {
  for (const long long number : numbers) {
    const std::size_t mark = pattern.find('%');
    svg.append(pattern.substr(0, mark)).append(std::to_string(number));
    pattern.remove_prefix(mark + 1);
  }
  svg.append(pattern).push_back('\n');
}

void append_piece(std::string& svg, std::string_view name, Square square) {
  svg.append("<use xlink:href=\"#").append(name);
  append(svg, R"(" x="%" y="%"/>)", {square.column, square.row});
}

void append_blocks(std::string& svg, const Board& puzzle) {
  for (int row = 0; row < puzzle.size(); ++row) {
    for (int column = 0; column < puzzle.size(); ++column) {
      if (puzzle.is_blocked({row, column})) append_piece(svg, "blocked", {row, column});
    }
  }
}

// A row's dark squares are one dashed line, so the size grows as n and not n². a1 is dark.
void append_empty_board(std::string& svg, int n, const Board& puzzle) {
  append(svg, R"(<g id="board"><rect width="%" height="%" fill="#f0d9b5"/>)", {n, n});
  svg += R"(<g stroke="#b58863" stroke-dasharray="1">)";
  for (int row = 0; row < n; ++row) {
    append(svg, R"(<path d="M% %.5H%"/>)", {(n - 1 - row) % 2, row, n});
  }
  svg += "</g>\n";
  append_blocks(svg, puzzle);
  append(svg, R"(<rect width="%" height="%" fill="none" stroke="#5c4028" stroke-width=".08"/></g>)",
         {n, n});
}

void append_queens(std::string& svg, const Solution& columns, const Board& puzzle) {
  std::vector<bool> is_fixed(columns.size());
  for (const auto [row, column] : puzzle.queens()) {
    if (row < std::ssize(columns) && columns[row] == column) is_fixed[row] = true;
  }
  for (int row = 0; row < std::ssize(columns); ++row) {
    append_piece(svg, is_fixed[row] ? "fixed" : "queen", {row, columns[row]});
  }
}

int boards_in_row(int boards) {
  int across = std::clamp(boards, 1, min_boards_in_row);
  while (across * across < boards) ++across;
  return across;
}

// `add_pieces(svg, i)` fills board i.
template <class AddPieces>
std::string draw_boards(int n, int boards, const Board& puzzle, const AddPieces& add_pieces) {
  if (n < 0 || std::max(n, puzzle.size()) > max_svg_size) {
    throw std::invalid_argument("a drawn board's size must be from 0 to " +
                                std::to_string(max_svg_size));
  }
  const int across = boards_in_row(boards);
  const long long pitch = n + 1;  // boards are one square apart
  const long long width = across * pitch + 1;
  const long long height = (boards + across - 1) / across * pitch + 1;
  const long long scale = std::clamp<long long>(max_pixels / width, 1, pixels_per_square);

  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink")";
  append(svg, R"( width="%" height="%" viewBox="0 0 % %" role="img">)",
         {width * scale, height * scale, width, height});
  append(svg, "<title>Queens on a board of size %</title>", {n});
  svg += definitions;
  append_empty_board(svg, n, puzzle);
  svg += "</defs>\n";
  for (int i = 0; i < boards; ++i) {
    append(svg, R"svg(<g transform="translate(% %)"><use xlink:href="#board"/>)svg",
           {1 + i % across * pitch, 1 + i / across * pitch});
    add_pieces(svg, i);
    svg += "</g>\n";
  }
  return svg + "</svg>\n";
}

// From pale yellow at 0 to dark red at 1. It darkens all the way, so it can be read without colour.
std::string heat_colour(double heat) {
  constexpr std::array<std::array<double, 3>, 3> stops{
      {{255, 245, 190}, {240, 125, 50}, {110, 10, 40}}};
  const int below = heat < 0.5 ? 0 : 1;
  std::string colour = "rgb(";
  for (int part = 0; part < 3; ++part) {
    const double value = std::lerp(stops[below][part], stops[below + 1][part], 2 * heat - below);
    colour += std::to_string(std::lround(value)) + (part < 2 ? ',' : ')');
  }
  return colour;
}

void append_heat_key(std::string& svg, Count least, Count most) {
  svg += R"(<linearGradient id="heat">)";
  for (const int half : {0, 1, 2}) {
    svg += "<stop offset=\"" + std::to_string(50 * half) + "%\" stop-color=\"" +
           heat_colour(least == most ? 1 : half / 2.0) + "\"/>";
  }
  svg += R"svg(</linearGradient>
<rect x="20" y="430" width="400" height="14" fill="url(#heat)"/>
<g font-family="sans-serif" font-size="13" fill="#1d1d1f">
<text x="20" y="462">)svg" +
         to_string(least) + R"(</text><text x="420" y="462" text-anchor="end">)" + to_string(most) +
         "</text></g>\n";
}

}  // namespace

std::string draw_svg(int n, std::span<const Solution> solutions, const Board& puzzle) {
  return draw_boards(n, static_cast<int>(solutions.size()), puzzle,
                     [&](std::string& svg, int i) { append_queens(svg, solutions[i], puzzle); });
}

std::string draw_svg(const Board& puzzle) {
  return draw_boards(puzzle.size(), 1, puzzle, [&](std::string& svg, int) {
    for (const Square queen : puzzle.queens()) append_piece(svg, "fixed", queen);
  });
}

// The board is 400 pixels wide whatever its size, so that the key below it keeps its own.
std::string draw_heat_map(const std::vector<std::vector<Count>>& by_square, const Board& puzzle) {
  const int n = puzzle.size();
  const auto is_whole = [&](const auto& items) { return std::ssize(items) == n; };
  if (!is_whole(by_square) || !std::ranges::all_of(by_square, is_whole)) {
    throw std::invalid_argument("a heat map needs a count for each square of its board");
  }
  // A fixed queen is in every solution, and would squeeze the rest into one end of the scale.
  std::vector<bool> has_queen(n);
  for (const Square queen : puzzle.queens()) has_queen[queen.row] = true;
  std::vector<Square> used;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n && !has_queen[row]; ++column) {
      if (by_square[row][column] != 0) used.push_back({row, column});
    }
  }
  const auto count_at = [&](Square square) { return by_square[square.row][square.column]; };
  const Count least = used.empty() ? 0 : count_at(std::ranges::min(used, {}, count_at));
  const Count most = used.empty() ? 0 : count_at(std::ranges::max(used, {}, count_at));

  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink")"
      R"( width="440" height="476" viewBox="0 0 440 476" role="img">)";
  append(svg, "<title>Solutions of the %-queens problem with a queen on each square</title>", {n});
  svg.append(definitions).append(R"(</defs><rect width="440" height="476" fill="#fff"/>)");
  append(svg, R"(<svg x="20" y="20" width="400" height="400" viewBox="0 0 % %">)", {n, n});
  append(svg, R"(<g shape-rendering="crispEdges"><rect width="%" height="%" fill="#ddd"/>)",
         {n, n});
  for (const Square square : used) {
    const Count count = count_at(square);
    const double heat = least == most ? 1 : to_double(count - least) / to_double(most - least);
    svg += "<rect x=\"" + std::to_string(square.column) + "\" y=\"" + std::to_string(square.row) +
           R"(" width="1" height="1" fill=")" + heat_colour(heat) + "\"><title>" +
           describe(square, n) + ": " + to_string(count) + "</title></rect>\n";
  }
  svg += "</g>\n";
  append_blocks(svg, puzzle);
  for (const Square queen : puzzle.queens()) append_piece(svg, "fixed", queen);
  svg += "</svg>\n";
  if (!used.empty()) append_heat_key(svg, least, most);
  return svg + "</svg>\n";
}

}  // namespace nqueens
