#include "bench/report/page.hpp"

#include <fmt/format.h>

#include "bench/report/plots.hpp"
#include "bench/report/table.hpp"
#include "bench/report/wording.hpp"
#include "text/escape.hpp"

namespace nqueens::scaling {
namespace {

// The policy makes the browser refuse any script or download, whatever a label may hold.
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
.scores { display: flex; flex-wrap: wrap; gap: 1rem }
.scores div { flex: 1; max-width: 16rem; padding: 0.7rem 1rem; border-radius: 6px;
              background: #eef5fa; white-space: nowrap }
.scores b { display: block; color: #0072b2; font-size: 2rem; line-height: 1.2 }
@media (min-width: 50rem) { .charts { grid-template-columns: 1fr 1fr } }
@media (max-width: 30rem) { body { font-size: 14px } th, td { padding: 0.25rem 0.4rem } }
</style>
)";

std::string score_cards(const Scores& scores) {
  return fmt::format(
      "<div class=\"scores\"><div>One thread<b>{}</b></div><div>All threads ({})<b>{}</b></div>"
      "</div>\n",
      format_score(scores.one_thread.value), scores.threads,
      format_score(scores.all_threads.value));
}

std::string lost_time_section(const ScalingReport& report, int level) {
  const bool has_losses = report.rows.size() > 1;
  std::vector<Chart> charts;
  std::string words = loss_in_words(report);
  if (has_losses) charts.push_back(lost_time_chart(report));
  if (!report.timeline.empty()) {
    charts.push_back(timeline_chart(report));
    words += fmt::format(
        " The timeline is of the median run. Each block is one or more tasks, coloured by their "
        "speed against that of the same tasks on {}.",
        counted(report.rows.front().threads, "thread"));
  }
  if (charts.empty()) return "";
  return html_heading(level, "Lost time") + lay_out(words, Style::html) + html_charts(charts);
}

}  // namespace

std::string html_page(std::string_view title, std::string_view body) {
  return fmt::format("{}<title>{}</title>\n</head>\n<body>\n{}{}</body>\n</html>\n", page_head,
                     xml_text(title), html_heading(1, title), body);
}

std::string html_heading(int level, std::string_view text) {
  return fmt::format("<h{0}>{1}</h{0}>\n", level, xml_text(text));
}

std::string html_charts(const std::vector<Chart>& charts) {
  std::string html = "<div class=\"charts\">\n";
  for (const Chart& chart : charts) html += to_svg(chart, Setting::in_page);
  return html + "</div>\n";
}

std::string html_sections(const ScalingReport& report, int level) {
  std::string html = report.scores ? score_cards(*report.scores) : "";
  html += lay_out(report_facts(report, true), Style::html);
  if (report.scores) {
    html += html_heading(level, "Scores") + scores_table(*report.scores, Style::html);
  }
  if (report.rows.empty()) return html;
  html += html_heading(level, "Scaling") + results_table(report.rows, Style::html);
  if (report.rows.size() > 1)
    html += html_charts({speedup_chart(report), efficiency_chart(report)});
  return html + lost_time_section(report, level);
}

std::string to_html(const ScalingReport& report) {
  return html_page(
      machine_name(report.setup) + ": N-Queens benchmark",
      html_sections(report, 2) + lay_out(release_note(report.setup.context), Style::html));
}

std::string to_html(const StressReport& report) {
  std::string html = lay_out(report_facts(report, true), Style::html);
  if (!report.intervals.empty()) {
    html += stress_summary(report, Style::html) + html_charts({chart_of(report)}) +
            lay_out(stress_table(report.intervals), Style::html);
  }
  return html_page(machine_name(report.setup) + ": N-Queens stress test", html);
}

}  // namespace nqueens::scaling
