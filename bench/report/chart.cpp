#include "bench/report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "bench/report/text/escape.hpp"

namespace nqueens::scaling {
namespace {

// The plot's edges, in pixels. Lines' labels lie to its right, and the caption below.
constexpr double left = 76;
constexpr double right = 676;
constexpr double top = 56;
constexpr double bottom = 436;
constexpr double line_height = 17;
constexpr double letter_width = 7.6;  // generous, as the viewer chooses the font
constexpr std::size_t caption_letters = 100;

// Okabe and Ito's colours, which stay distinct with any colour vision. Brown stands in for their
// yellow, which is too pale on white. Lines beyond these take them again, dashed.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#000",    "#8c510a"};
constexpr const char* grey = "#6b6b6b";

struct Pixel {
  double x;
  double y;
};

std::string text_at(Pixel at, std::string_view text, std::string_view attributes) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", at.x, at.y, attributes,
                     xml_text(text));
}

std::string segment(Pixel from, Pixel to, std::string_view attributes) {
  return fmt::format("<line x1=\"{:.1f}\" y1=\"{:.1f}\" x2=\"{:.1f}\" y2=\"{:.1f}\" {}/>\n", from.x,
                     from.y, to.x, to.y, attributes);
}

std::vector<std::string> wrapped(const std::vector<std::string>& paragraphs) {
  std::vector<std::string> lines;
  for (std::string_view rest : paragraphs) {
    while (rest.size() > caption_letters) {
      const std::size_t space = rest.rfind(' ', caption_letters);
      if (space == std::string_view::npos) break;
      lines.emplace_back(rest.substr(0, space));
      rest.remove_prefix(space + 1);
    }
    lines.emplace_back(rest);
  }
  return lines;
}

class Painter {
 public:
  explicit Painter(const Chart& chart) : chart_(chart) {}

  [[nodiscard]] std::string axes() const {
    constexpr std::string_view grid = R"(stroke="#e4e4e4")";
    std::string svg;
    for (const Tick& tick : chart_.x.ticks) {
      svg += segment({x(tick.value), top}, {x(tick.value), bottom}, grid);
      svg += text_at({x(tick.value), bottom + 19}, tick.text, R"(text-anchor="middle")");
    }
    for (const Tick& tick : chart_.y.ticks) {
      svg += segment({left, y(tick.value)}, {right, y(tick.value)}, grid);
      svg += text_at({left - 8, y(tick.value) + 4}, tick.text, R"(text-anchor="end")");
    }
    svg += fmt::format("<path d=\"M{} {}V{}H{}\" fill=\"none\" stroke=\"#222\"/>\n", left, top,
                       bottom, right);
    svg += text_at({(left + right) / 2, bottom + 42}, chart_.x.label, R"(text-anchor="middle")");
    return svg + text_at({-(top + bottom) / 2, 20}, chart_.y.label,
                         R"svg(text-anchor="middle" transform="rotate(-90)")svg");
  }

  [[nodiscard]] std::string divider() const {
    if (!chart_.divider) return "";
    const double at = x(chart_.divider->value);
    return segment({at, top}, {at, bottom},
                   fmt::format(R"(stroke="{}" stroke-dasharray="2 3")", grey)) +
           text_at({at - 6, bottom - 8}, chart_.divider->text,
                   fmt::format(R"(text-anchor="end" fill="{}")", grey));
  }

  [[nodiscard]] std::string line(std::size_t number) const {
    const Line& line = chart_.lines[number];
    std::string path;
    std::string dots;
    for (const Point& point : line.points) {
      path += fmt::format("{}{:.1f},{:.1f}", path.empty() ? "" : " ", x(point.x), y(point.y));
      dots +=
          fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"3.5\"/>\n", x(point.x), y(point.y));
    }
    return fmt::format(
        "<g fill=\"{0}\">\n<polyline points=\"{1}\" fill=\"none\" stroke=\"{0}\" {2}/>\n{3}</g>\n",
        colour(number), path, stroke(number), line.is_reference ? "" : dots + notes(line));
  }

  // Each label is level with its line's end, unless the one above pushes it down.
  [[nodiscard]] std::string labels() const {
    std::vector<std::size_t> order(chart_.lines.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t number) { return end_of(number).y; });
    std::string svg;
    double level = 0;
    for (const std::size_t number : order) {
      const Pixel end = end_of(number);
      level = std::max(end.y, level + line_height);
      if ((end.x < right - 1 || level > end.y + 8) && !chart_.lines[number].is_reference) {
        svg += segment({std::min(end.x + 7, right), end.y}, {right + 8, level},
                       fmt::format(R"(stroke="{}" stroke-dasharray="1 4")", colour(number)));
      }
      svg += text_at({right + 10, level + 4}, chart_.lines[number].label,
                     fmt::format(R"(fill="{}")", colour(number)));
    }
    return svg;
  }

 private:
  [[nodiscard]] double x(double value) const {
    return std::lerp(left, right, chart_.x.position(value));
  }
  [[nodiscard]] double y(double value) const {
    return std::lerp(bottom, top, chart_.y.position(value));
  }

  [[nodiscard]] Pixel end_of(std::size_t number) const {
    const Point& last = chart_.lines[number].points.back();
    return {x(last.x), y(last.y)};
  }

  [[nodiscard]] const char* colour(std::size_t number) const {
    return chart_.lines[number].is_reference ? grey : colours[number % colours.size()];
  }

  [[nodiscard]] const char* stroke(std::size_t number) const {
    if (chart_.lines[number].is_reference) return R"(stroke-width="1.5" stroke-dasharray="6 5")";
    return number < colours.size() ? R"(stroke-width="2.2")"
                                   : R"(stroke-width="2.2" stroke-dasharray="9 4")";
  }

  // Below and to the right, away from a rising line. Where they crowd, later points win.
  [[nodiscard]] std::string notes(const Line& line) const {
    std::string svg;
    double free_up_to = right + 6;
    for (std::size_t i = line.points.size(); i-- > 0;) {
      const Point& point = line.points[i];
      const Pixel at{x(point.x) + 4, y(point.y) + 17};
      const double end = at.x + letter_width * static_cast<double>(point.note.size());
      if (point.note.empty() || end > free_up_to || at.y > bottom - 2) continue;
      svg += text_at(at, point.note, R"(font-size="12")");
      free_up_to = at.x;
    }
    return svg;
  }

  const Chart& chart_;
};

}  // namespace

std::string to_svg(const Chart& chart) {
  const Painter painter(chart);
  std::string body = text_at({left, 30}, chart.title, R"(font-size="17" font-weight="bold")") +
                     painter.axes() + painter.divider();
  std::size_t longest_label = 8;
  for (std::size_t number = chart.lines.size(); number-- > 0;) {  // the first on top
    body += painter.line(number);
    longest_label = std::max(longest_label, chart.lines[number].label.size());
  }
  body += painter.labels();
  double baseline =
      std::max(bottom + 54, top + line_height * static_cast<double>(chart.lines.size()));
  for (const std::string& line : wrapped(chart.caption)) {
    baseline += line_height;
    body += text_at({left, baseline}, line, fmt::format(R"(font-size="11" fill="{}")", grey));
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" "
      "viewBox=\"0 0 {0:.0f} {1:.0f}\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n"
      "<title>{2}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{3}</svg>\n",
      right + 24 + letter_width * static_cast<double>(longest_label), baseline + 16,
      xml_text(chart.title), body);
}

}  // namespace nqueens::scaling
