// The one way to draw a chart: lines or lanes over an x axis, as SVG. All text is escaped here.
//
//   Lines (speed-up, throughput)     Lanes (scores, lost time, the tasks of each thread)
//   y |      _.o                     first   [======][===]
//     |  _.o'                        second  [====][=]  [==]
//     +----------- x                         +----------- x
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/scaling/statistics.hpp"

namespace nqueens::scaling {

struct Tick {
  double value;
  std::string text;
};

struct Axis {
  std::string label;
  bool logarithmic = false;
  std::vector<Tick> ticks;  // at least two, rising; the first and last are the axis's ends

  // 0 at the first tick and 1 at the last.
  [[nodiscard]] double position(double value) const;
};

// Covers `least` to `most` in about ten steps. A step is 1, 2 or 5 times a power of ten, and at
// least `least_step`.
Axis linear_axis(std::string label, double least, double most, double least_step = 0);

// A tick at each power of `base`. Both bounds must be positive.
Axis logarithmic_axis(std::string label, double least, double most, double base);

// Logarithmic where a linear axis would crowd 1, 2 and 4 threads into a corner.
Axis threads_axis(int fewest, int most);

// Okabe and Ito's colours, which stay distinct with any colour vision. Brown stands in for their
// yellow, which is too pale on white. Lines take the first eight in turn.
enum class Colour { blue, red, green, pink, orange, sky, black, brown, grey, pale };

struct Point {
  double x;
  double y;
  std::optional<Bounds> error = {};  // in y
};

struct Line {
  std::string label;
  std::vector<Point> points;
  bool is_reference = false;  // grey and dashed, without dots
};

struct Span {
  double from;
  double to;
  Colour colour;
};

struct Lane {
  std::string label;
  std::vector<Span> spans;           // later ones are drawn over earlier ones
  std::string figure = {};           // written at the right, on the line of the label
  std::optional<Bounds> error = {};  // in x
};

// What a span's colour means. Lines get their keys from their labels.
struct Key {
  std::string label;
  Colour colour;
};

struct Chart {
  std::string title;
  Axis x;

  // A chart of lanes uses only this axis's label. With a label, the lanes are packed together and
  // named at their left. Without one, each lane has a line of text above it.
  Axis y = {};

  std::vector<Line> lines = {};
  std::vector<Lane> lanes = {};
  std::vector<Key> keys = {};
  std::optional<Tick> divider = {};  // an upright line at this x
  std::vector<std::string> caption = {};
};

// In a page, a chart is narrow enough to read on a phone. It leaves out its caption, because the
// page has those facts.
enum class Setting { own_file, in_page };

std::string to_svg(const Chart& chart, Setting setting = Setting::own_file);

}  // namespace nqueens::scaling
