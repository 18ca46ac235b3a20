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

// Each has a name of one or two words, and a value.
using Facts = std::vector<std::pair<std::string, std::string>>;

std::string lay_out(const Table& table, Style style);
std::string lay_out(const Facts& facts, Style style);

// Our own sentences, which a terminal gets in lines of up to 80 letters.
std::string lay_out(std::string_view paragraph, Style style);

// One more row for a Markdown table.
std::string markdown_row(const Cells& cells);

// Without trailing spaces, and with a line end.
std::string trimmed_line(std::string line);

}  // namespace nqueens
