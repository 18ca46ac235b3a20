#include "bench/report/document.hpp"

#include <fmt/format.h>

#include "text/escape.hpp"

namespace nqueens::scaling {
namespace {

// The Content-Security-Policy makes the browser refuse any script or download, whatever a label may
// hold.
constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { max-width: 64rem; margin: 0 auto; padding: 1rem 1rem 3rem; background: #fff; color: #222;
       font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font-size: 1.7rem; line-height: 1.2 }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #d9d9d9; font-size: 1.3rem }
p { max-width: 48rem }
dl { display: grid; grid-template-columns: 6.5rem 1fr; gap: 0.2rem 0.8rem }
dt { color: #555 }
dd { margin: 0 }
.table { margin: 1rem 0; overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.25rem 0.6rem; border-bottom: 1px solid #e8e8e8; text-align: right;
         white-space: nowrap }
th { color: #555; font-weight: normal }
.text { min-width: 7.5rem; text-align: left; white-space: normal }
.charts { display: grid; gap: 1.5rem 2rem; margin: 1.5rem 0 }
.charts svg { width: 100%; max-width: 32rem; height: auto }
.cards { display: flex; flex-wrap: wrap; gap: 1rem }
.cards div { flex: 1; max-width: 16rem; padding: 0.7rem 1rem; border-radius: 6px;
              background: #eef5fa; white-space: nowrap }
.cards b { display: block; color: #0072b2; font-size: 2rem; line-height: 1.2 }
@media (min-width: 50rem) { .charts { grid-template-columns: 1fr 1fr } }
@media (max-width: 30rem) { body { font-size: 14px } th, td { padding: 0.25rem 0.4rem } }
</style>
)";

}  // namespace

void Document::add_heading(int level, std::string_view text) {
  if (style_ == Style::html) text_ += fmt::format("<h{0}>{1}</h{0}>\n", level, xml_text(text));
}

void Document::add_cards(const Facts& facts) {
  if (style_ != Style::html) return;
  text_ += "<div class=\"cards\">";
  for (const auto& [name, value] : facts) {
    text_ += fmt::format("<div>{}<b>{}</b></div>", xml_text(name), xml_text(value));
  }
  text_ += "</div>\n";
}

void Document::add_charts(const std::vector<Chart>& charts) {
  if (style_ != Style::html) return;
  text_ += "<div class=\"charts\">\n";
  for (const Chart& chart : charts) text_ += to_svg(chart, Setting::in_page);
  text_ += "</div>\n";
}

std::string Document::finish(std::string_view title) const {
  if (style_ != Style::html) return text_;
  return fmt::format("{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n{2}</body>\n</html>\n",
                     page_head, xml_text(title), text_);
}

}  // namespace nqueens::scaling
