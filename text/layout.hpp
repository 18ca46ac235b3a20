// Tables, lists and paragraphs for a terminal, as Markdown or as HTML. All text is escaped here.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nqueens {

enum class Style { terminal, markdown, html };

using Cells = std::vector<std::string>;

struct Table {
  std::vector<Cells> rows;                  // the first names the columns
  std::set<std::size_t> text_columns = {};  // flush left; the others hold figures, flush right
};

// A list of named values, such as {"CPU", "AMD EPYC"}. A name is one or two words.
using Facts = std::vector<std::pair<std::string, std::string>>;

std::string lay_out(const Table& table, Style style);
std::string lay_out(const Facts& facts, Style style);

// A terminal gets the paragraph in lines of up to 80 letters.
std::string lay_out(std::string_view paragraph, Style style);

// Breaks text at spaces into lines of up to `width` bytes. A longer word gets a line to itself.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

// One more row for a Markdown table.
std::string markdown_row(const Cells& cells);

// Removes the spaces at the end of the line, and adds a newline.
std::string trimmed_line(std::string line);

}  // namespace nqueens
