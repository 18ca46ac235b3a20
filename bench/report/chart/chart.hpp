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

#include "bench/report/chart/axis.hpp"
#include "bench/scaling/ratio.hpp"

namespace nqueens::scaling {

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
  std::string figure = {};           // written opposite the label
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

  // Lanes use only its label. If it has one, they are packed together, with short labels at their
  // left. If not, each has a line of text above it.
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
