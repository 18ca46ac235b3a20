// A line chart as a self-contained SVG picture. All text is escaped here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/report/axis.hpp"

namespace nqueens::scaling {

struct Point {
  double x;
  double y;
  std::string note = {};  // written beside the point, if there is room
};

// Labelled beside its last point, in place of a legend.
struct Line {
  std::string label;
  std::vector<Point> points;
  bool is_reference = false;  // grey and dashed, without dots
};

struct Chart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Line> lines;
  std::optional<Tick> divider = {};  // an upright line at this x
  std::vector<std::string> caption = {};
};

std::string to_svg(const Chart& chart);

}  // namespace nqueens::scaling
