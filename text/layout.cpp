#include "text/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/escape.hpp"

namespace nqueens {
namespace {

// Widths are counted in bytes, but fmt pads by the width that letters have on a terminal. A column
// with letters beyond ASCII is therefore a little too wide, and still lines up.
std::string terminal_table(const Table& table) {
  std::vector<std::size_t> widths(table.rows.front().size());
  for (const Cells& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Cells& row : table.rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      const std::size_t width = std::max<std::size_t>(widths[i], 1);
      line += table.text_columns.contains(i) ? fmt::format("{:<{}}  ", cell, width)
                                             : fmt::format("{:>{}}  ", cell, width);
    }
    text += trimmed_line(line);
  }
  return text;
}

std::string markdown_table(const Table& table) {
  Cells rule;
  for (std::size_t i = 0; i < table.rows.front().size(); ++i) {
    rule.emplace_back(table.text_columns.contains(i) ? "---" : "---:");
  }
  std::string text = markdown_row(table.rows.front()) + markdown_row(rule);
  for (std::size_t i = 1; i < table.rows.size(); ++i) text += markdown_row(table.rows[i]);
  return text;
}

// A table that is wider than the screen scrolls by itself.
std::string html_table(const Table& table) {
  std::string html = "<div class=\"table\"><table>\n";
  for (const Cells& row : table.rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      html +=
          fmt::format("<{0}{1}>{2}</{0}>", &row == &table.rows.front() ? "th" : "td",
                      table.text_columns.contains(i) ? " class=\"text\"" : "", xml_text(row[i]));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

}  // namespace

std::string lay_out(const Table& table, Style style) {
  if (style == Style::html) return html_table(table);
  return style == Style::markdown ? markdown_table(table) : terminal_table(table);
}

std::string lay_out(const Facts& facts, Style style) {
  std::string text;
  for (const auto& [name, value] : facts) {
    if (style == Style::html) {
      text += fmt::format("<dt>{}</dt><dd>{}</dd>\n", name, xml_text(value));
    } else if (style == Style::markdown) {
      text += fmt::format("- **{}:** {}\n", name, markdown_text(value));
    } else {
      text += fmt::format("{:<12}{}\n", name, printable(value));
    }
  }
  return style == Style::html ? "<dl>\n" + text + "</dl>\n" : text;
}

std::string lay_out(std::string_view paragraph, Style style) {
  if (style == Style::html) return "<p>" + xml_text(paragraph) + "</p>\n";
  if (style == Style::markdown) return markdown_text(paragraph) + '\n';
  std::string text;
  for (const std::string& line : wrapped(printable(paragraph), 80)) text += line + '\n';
  return text;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  while (text.size() > width) {
    const std::size_t space = std::min(text.rfind(' ', width), text.find(' ', width));
    if (space == std::string_view::npos) break;
    lines.emplace_back(text.substr(0, space));
    text.remove_prefix(space + 1);
  }
  lines.emplace_back(text);
  return lines;
}

std::string markdown_row(const Cells& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) line += ' ' + markdown_text(cell) + " |";
  return line + '\n';
}

std::string trimmed_line(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

}  // namespace nqueens
