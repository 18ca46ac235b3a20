#include "bench/report/text/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/report/text/escape.hpp"

namespace nqueens {
namespace {

// fmt pads by the places that text takes on a terminal, so a width counted in bytes is only roomy.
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

}  // namespace

std::string lay_out(const Table& table, Style style) {
  return style == Style::markdown ? markdown_table(table) : terminal_table(table);
}

std::string lay_out(const Facts& facts, Style style) {
  std::string text;
  for (const auto& [name, value] : facts) {
    text += style == Style::markdown ? fmt::format("- **{}:** {}\n", name, markdown_text(value))
                                     : fmt::format("{:<12}{}\n", name, printable(value));
  }
  return text;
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
