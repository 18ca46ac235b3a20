#include "bench/report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "text/escape.hpp"
#include "text/layout.hpp"

namespace nqueens::scaling {
namespace {

// In pixels. The viewer chooses the font, so the width of a letter allows for a wide one.
constexpr double margin = 10;
constexpr double text_height = 18;
constexpr double letter_width = 7.6;
constexpr double named_lane_height = 42;
constexpr double bar_height = 16;

constexpr std::size_t line_colours = 8;

const char* code_of(Colour colour) {
  constexpr std::array codes{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                             "#56b4e9", "#000",    "#8c510a", "#6b6b6b", "#d9d9d9"};
  return codes.at(static_cast<std::size_t>(colour));
}

// Shortens text to fit. fmt's precision counts the width of letters, so it never cuts one in half.
std::string cut_to(std::string_view text, double pixels) {
  const auto letters = static_cast<std::size_t>(std::max(pixels / letter_width, 4.0));
  std::string whole = printable(text);
  if (fmt::format("{:.{}}", whole, letters) == whole) return whole;
  return fmt::format("{:.{}}…", whole, letters - 1);
}

double width_of(std::string_view text) { return letter_width * static_cast<double>(text.size()); }

// Draws the title, the legend, the plot and the caption, from the top of the picture down.
class Painter {
 public:
  Painter(const Chart& chart, Setting setting)
      : chart_(chart),
        in_page_(setting == Setting::in_page),
        width_(in_page_ ? 460 : 760),
        left_(chart.y.label.empty() ? margin + 4 : 72),
        right_(width_ - 26) {}

  std::string paint() {
    paragraph(chart_.title, 15, R"(font-weight="bold")");
    legend();
    top_ = baseline_ + 16;
    bottom_ = top_ + plot_height();
    axes();
    for (std::size_t number = 0; number < chart_.lanes.size(); ++number) lane(number);
    for (std::size_t number = chart_.lines.size(); number-- > 0;) line(number);  // so 0 lies on top
    baseline_ = bottom_ + 44;
    if (!in_page_) {
      for (const std::string& words : chart_.caption) paragraph(words, 11, R"(fill="#555")");
    }
    return fmt::format(
        "<svg {0} width=\"{1:.0f}\" height=\"{2:.0f}\" viewBox=\"0 0 {1:.0f} {2:.0f}\" "
        "font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n<title>{3}</title>\n"
        "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{4}</svg>\n",
        in_page_ ? R"(role="img")" : R"(xmlns="http://www.w3.org/2000/svg")", width_,
        baseline_ + margin, xml_text(chart_.title), svg_);
  }

 private:
  [[nodiscard]] double x(double value) const {
    return std::lerp(left_, right_, std::clamp(chart_.x.position(value), 0.0, 1.0));
  }

  [[nodiscard]] double y(double value) const {
    return std::lerp(bottom_, top_, std::clamp(chart_.y.position(value), 0.0, 1.0));
  }

  [[nodiscard]] bool lanes_are_packed() const { return !chart_.y.label.empty(); }

  [[nodiscard]] double plot_height() const {
    const auto lanes = static_cast<double>(chart_.lanes.size());
    if (lanes == 0) return in_page_ ? 240 : 340;
    return lanes_are_packed() ? std::clamp(16 * lanes, 150.0, 320.0) : named_lane_height * lanes;
  }

  void text(double at_x, double at_y, std::string_view words, std::string_view attributes = "") {
    svg_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", at_x, at_y, attributes,
                        xml_text(words));
  }

  void stroke(std::string_view path, Colour colour, std::string_view attributes = "") {
    svg_ += fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"{}\" {}/>\n", path, code_of(colour),
                        attributes);
  }

  void box(double at_x, double at_y, double width, double height, Colour colour) {
    svg_ += fmt::format(
        "<rect x=\"{:.1f}\" y=\"{:.2f}\" width=\"{:.1f}\" height=\"{:.2f}\" fill=\"{}\"/>\n", at_x,
        at_y, width, height, code_of(colour));
  }

  void paragraph(std::string_view all, double size, std::string_view attributes) {
    const double room = (width_ - 2 * margin) * 12.5 / size;
    for (const std::string& words : wrapped(all, static_cast<std::size_t>(room / letter_width))) {
      baseline_ += size + 5;
      text(margin, baseline_, cut_to(words, room),
           fmt::format(R"(font-size="{}" {})", size, attributes));
    }
  }

  [[nodiscard]] Colour colour_of_line(std::size_t number) const {
    return chart_.lines[number].is_reference ? Colour::grey
                                             : static_cast<Colour>(number % line_colours);
  }

  // Lines that take a colour for the second time are dashed.
  [[nodiscard]] const char* style_of_line(std::size_t number) const {
    if (chart_.lines[number].is_reference) return R"(stroke-width="1.5" stroke-dasharray="6 5")";
    return number < line_colours ? R"(stroke-width="2.2")"
                                 : R"(stroke-width="2.2" stroke-dasharray="7 3")";
  }

  void legend() {
    double next = width_;
    // Writes a label, on a new line if it must, and returns the place for its mark.
    const auto place = [&](const std::string& label) {
      const std::string words = cut_to(label, width_ - 2 * margin - 24);
      if (next + 22 + width_of(words) > width_) {
        baseline_ += text_height + 2;
        next = margin;
      }
      text(next + 22, baseline_, words);
      return std::exchange(next, next + 32 + width_of(words));
    };
    for (std::size_t number = 0; number < chart_.lines.size(); ++number) {
      const double at = place(chart_.lines[number].label);
      stroke(fmt::format("M{:.1f} {:.1f}h17", at, baseline_ - 4), colour_of_line(number),
             style_of_line(number));
    }
    for (const Key& key : chart_.keys) {
      const double at = place(key.label);
      box(at, baseline_ - 11, 17, 12, key.colour);
    }
  }

  void axes() {
    // Where the labels would crowd, only every second or third tick is drawn.
    const std::vector<Tick>& ticks = chart_.x.ticks;
    const double gap = (right_ - left_) / static_cast<double>(ticks.size() - 1);
    const auto step = static_cast<std::size_t>(std::ceil((width_of(ticks.back().text) + 8) / gap));
    for (std::size_t number = 0; number < ticks.size(); number += step) {
      const Tick& tick = ticks[number];
      const double at = x(tick.value);
      // A grid would strike through the names of lanes.
      const bool is_short = !chart_.lanes.empty();
      stroke(fmt::format("M{:.1f} {:.1f}V{:.1f}", at, is_short ? bottom_ + 5 : top_, bottom_),
             is_short ? Colour::grey : Colour::pale);
      text(at, bottom_ + 19, tick.text, R"(text-anchor="middle")");
    }
    double free_above = bottom_ + 1;
    for (const Tick& tick : chart_.y.ticks) {
      const double at = y(tick.value);
      if (at > free_above) continue;
      free_above = at - text_height;
      stroke(fmt::format("M{:.1f} {:.1f}H{:.1f}", left_, at, right_), Colour::pale);
      text(left_ - 6, at + 4, tick.text, R"(text-anchor="end")");
    }
    stroke(fmt::format("M{:.1f} {:.1f}H{:.1f}", left_, bottom_, right_), Colour::grey);
    text((left_ + right_) / 2, bottom_ + 39, chart_.x.label, R"(text-anchor="middle")");
    text(-(top_ + bottom_) / 2, 16, chart_.y.label,
         R"svg(text-anchor="middle" transform="rotate(-90)")svg");
    if (!chart_.divider) return;
    const double at = x(chart_.divider->value);
    stroke(fmt::format("M{:.1f} {:.1f}V{:.1f}", at, top_, bottom_), Colour::black,
           R"(stroke-dasharray="2 3")");
    const bool fits_left = at - left_ > width_of(chart_.divider->text);
    text(fits_left ? at - 6 : at + 6, bottom_ - 8, chart_.divider->text,
         fits_left ? R"(text-anchor="end" fill="#555")" : R"(fill="#555")");
  }

  void line(std::size_t number) {
    const Line& drawn = chart_.lines[number];
    const Colour colour = colour_of_line(number);
    std::string path;
    for (const Point& point : drawn.points) {
      path += fmt::format("{}{:.1f},{:.1f}", path.empty() ? "" : " ", x(point.x), y(point.y));
      if (drawn.is_reference) continue;
      svg_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"3\" fill=\"{}\"/>\n", x(point.x),
                          y(point.y), code_of(colour));
      if (!point.error) continue;
      stroke(fmt::format("M{:.1f} {:.1f}h10m-5 0V{:.1f}m-5 0h10", x(point.x) - 5,
                         y(point.error->low), y(point.error->high)),
             colour, R"(class="error")");
    }
    svg_ += fmt::format("<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" {}/>\n", path,
                        code_of(colour), style_of_line(number));
  }

  void lane(std::size_t number) {
    const Lane& drawn = chart_.lanes[number];
    const double pitch = (bottom_ - top_) / static_cast<double>(chart_.lanes.size());
    double at = top_ + pitch * static_cast<double>(number);
    double height = pitch < 5 ? pitch : pitch * 0.85;
    if (!lanes_are_packed()) {
      text(left_, at + 11, cut_to(drawn.label, right_ - left_ - width_of(drawn.figure) - 16));
      text(right_, at + 11, drawn.figure, R"(text-anchor="end" font-weight="bold")");
      at += 17;
      height = bar_height;
    } else if (const auto step = std::bit_ceil(static_cast<std::size_t>(std::ceil(16 / pitch)));
               (number + 1) % step == 0) {  // of 256 lanes, those numbered 16, 32 and so on
      text(left_ - 6, at + height / 2 + 4, drawn.label, R"(text-anchor="end")");
    }
    // Thin lanes have no gaps, and smoothing their edges would draw stripes.
    svg_ +=
        pitch < 5 ? "<g class=\"lane\" shape-rendering=\"crispEdges\">\n" : "<g class=\"lane\">\n";
    for (const Span& span : drawn.spans) {
      const double width = x(span.to) - x(span.from);
      if (width > 0) box(x(span.from), at, width, height, span.colour);
    }
    svg_ += "</g>\n";
    if (!drawn.error) return;
    stroke(fmt::format("M{:.1f} {:.1f}v10m0 -5H{:.1f}m0 -5v10", x(drawn.error->low),
                       at + height / 2 - 5, x(drawn.error->high)),
           Colour::black, R"(class="error")");
  }

  const Chart& chart_;
  bool in_page_;
  double width_;
  double left_;  // the edges of the plot
  double right_;
  double top_ = 0;
  double bottom_ = 0;
  double baseline_ = 4;  // of the last line of text
  std::string svg_;
};

// The smallest of 1, 2, 5, 10, 20, 50 and so on (or 0.5, 0.2, ...) that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

// The nearest two different whole numbers that enclose the range. The 1e-9 keeps a rounding error,
// as in 3.0000000001, from adding a step.
std::pair<int, int> enclosing(double least, double most) {
  const int first = static_cast<int>(std::floor(least + 1e-9));
  return {first, std::max(first + 1, static_cast<int>(std::ceil(most - 1e-9)))};
}

Tick tick_at(double value) { return {value, fmt::format("{:.7g}", value)}; }

}  // namespace

double Axis::position(double value) const {
  const auto scaled = [&](double x) { return logarithmic ? std::log(x) : x; };
  const double start = scaled(ticks.front().value);
  return (scaled(value) - start) / (scaled(ticks.back().value) - start);
}

Axis linear_axis(std::string label, double least, double most, double least_step) {
  const double step = round_step(std::max(most > least ? (most - least) / 10 : 1, least_step));
  Axis axis{std::move(label), false, {}};
  const auto [first, last] = enclosing(least / step, most / step);
  for (int i = first; i <= last; ++i) axis.ticks.push_back(tick_at(i * step));
  return axis;
}

Axis logarithmic_axis(std::string label, double least, double most, double base) {
  Axis axis{std::move(label), true, {}};
  const auto [first, last] =
      enclosing(std::log(least) / std::log(base), std::log(most) / std::log(base));
  for (int i = first; i <= last; ++i) axis.ticks.push_back(tick_at(std::pow(base, i)));
  return axis;
}

Axis threads_axis(int fewest, int most) {
  return most > 16 * fewest ? logarithmic_axis("Threads (log scale)", fewest, most, 2)
                            : linear_axis("Threads", 0, most, 1);
}

std::string to_svg(const Chart& chart, Setting setting) { return Painter(chart, setting).paint(); }

}  // namespace nqueens::scaling
