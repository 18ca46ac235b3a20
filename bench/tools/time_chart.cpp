// Draws time against n, a line for each program:   nqueens_time_chart [CAPTION...] <CSV >SVG
// Each row is program,n,seconds, as `bench/compare.sh --csv` prints them. Headers are skipped.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/report/chart.hpp"
#include "nqueens/board.hpp"

namespace nqueens::scaling {
namespace {

struct Timing {
  std::string program;
  int n = 0;
  double seconds = 0;
};

// Split from the right, so that a program's name may hold commas.
std::optional<Timing> parse_row(const std::string& row) {
  const std::size_t comma = row.substr(0, row.rfind(',')).rfind(',');
  if (comma == 0 || comma == std::string::npos) return std::nullopt;
  Timing timing{row.substr(0, comma)};
  if (comma > 2 && row.front() == '"' && row[comma - 1] == '"')
    timing.program = row.substr(1, comma - 2);
  std::istringstream numbers(row.substr(comma + 1));
  char separator = 0;
  const bool whole =
      numbers >> timing.n >> separator >> timing.seconds && (numbers >> std::ws).eof();
  if (!whole || separator != ',' || timing.seconds <= 0) return std::nullopt;
  if (timing.n < 0 || timing.n > max_count_size) return std::nullopt;
  return timing;
}

void add(const Timing& timing, std::vector<Line>& lines) {
  auto line = std::ranges::find(lines, timing.program, &Line::label);
  if (line == lines.end()) line = lines.insert(line, {timing.program, {}});
  const auto n = static_cast<double>(timing.n);
  const auto place = std::ranges::lower_bound(line->points, n, {}, &Point::x);
  if (place != line->points.end() && place->x == n) {
    place->y = std::min(place->y, timing.seconds);  // timed beside several others: keep its best
  } else {
    line->points.insert(place, {n, timing.seconds});
  }
}

std::vector<Line> read_lines(std::istream& in) {
  std::vector<Line> lines;
  std::string row;
  for (int number = 1; std::getline(in, row); ++number) {
    if (row.starts_with("\xef\xbb\xbf")) row.erase(0, 3);
    if (row.ends_with('\r')) row.pop_back();
    if (row.empty() || row == "program,n,seconds") continue;
    const std::optional<Timing> timing = parse_row(row);
    if (!timing) {
      throw std::invalid_argument("line " + std::to_string(number) +
                                  ": expected program,n,seconds with n to 32 and a positive time");
    }
    add(*timing, lines);
  }
  if (lines.empty()) throw std::invalid_argument("no rows of program,n,seconds on standard input");
  return lines;
}

Chart time_chart(const std::vector<Line>& lines, const std::vector<std::string>& caption) {
  std::vector<Point> points;
  for (const Line& line : lines)
    points.insert(points.end(), line.points.begin(), line.points.end());
  const auto [first, last] = std::ranges::minmax(points, {}, &Point::x);
  const auto [fastest, slowest] = std::ranges::minmax(points, {}, &Point::y);
  return {.title = "Time to count all solutions",
          .x = linear_axis("Board size n", first.x, last.x, 1),
          .y = logarithmic_axis("Seconds (log scale)", fastest.y, slowest.y, 10),
          .lines = lines,
          .caption = caption};
}

}  // namespace
}  // namespace nqueens::scaling

int main(int argc, char** argv) {
  using namespace nqueens::scaling;
  try {
    std::cout << to_svg(time_chart(read_lines(std::cin), {argv + 1, argv + argc})) << std::flush;
  } catch (const std::invalid_argument& error) {
    std::cerr << "nqueens_time_chart: " << error.what() << '\n';
    return 2;
  }
  if (std::cout) return 0;
  std::cerr << "nqueens_time_chart: cannot write to standard output\n";
  return 4;
}
