// A report for people, built up part by part for a terminal, as Markdown or as a page. A page is
// one HTML file, which loads no other file and runs no script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/report/chart.hpp"
#include "text/layout.hpp"

namespace nqueens::scaling {

class Document {
 public:
  explicit Document(Style style) : style_(style) {}

  [[nodiscard]] Style style() const { return style_; }

  // Adds a Table, Facts or a paragraph.
  template <class Part>
  void add(const Part& part) {
    text_ += (text_.empty() ? "" : "\n") + lay_out(part, style_);
  }

  // Only a page shows these three. Cards are facts in large type.
  void add_heading(int level, std::string_view text);
  void add_cards(const Facts& facts);
  void add_charts(const std::vector<Chart>& charts);

  // Only a page shows the title.
  [[nodiscard]] std::string finish(std::string_view title) const;

 private:
  Style style_;
  std::string text_;
};

}  // namespace nqueens::scaling
