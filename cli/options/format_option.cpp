#include "cli/options/format_option.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <array>
#include <stdexcept>

#include "cli/options/common_options.hpp"
#include "cli/terminal/output_files.hpp"
#include "nqueens/formats.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::cli {
namespace {

struct Format {
  std::string_view name;
  std::optional<TextFormat> text;
  int largest;
};

constexpr std::array<Format, 6> formats{{
    {"board", TextFormat::board, max_grid_size},
    {"json", TextFormat::json, max_grid_size},
    {"jsonl", TextFormat::jsonl, max_grid_size},
    {"columns", TextFormat::columns, max_solve_size},
    {"algebraic", TextFormat::algebraic, max_algebraic_size},
    {"svg", std::nullopt, max_svg_size},
}};

}  // namespace

void add_format(CLI::App& app, FormatOptions& options) {
  add_text(app, "--format", options.name, "board (default), json, jsonl, columns, algebraic or svg")
      ->type_name("F");
  app.add_flag("--one-based", options.one_based,
               "Columns counted from 1; implies --format columns");
}

std::optional<TextFormat> read_format(const FormatOptions& options, int n) {
  const std::string name = options.name.value_or(options.one_based ? "columns" : "board");
  if (options.one_based) {
    if (name == "columns") return TextFormat::columns_from_one;
    throw std::invalid_argument("--one-based goes with --format columns, not '" + name + "'");
  }
  for (const Format& format : formats) {
    if (format.name != name) continue;
    if (n <= format.largest) return format.text;
    throw std::invalid_argument("the " + name + " format ends at n = " +
                                std::to_string(format.largest) + ": use --format columns");
  }
  throw std::invalid_argument("unknown format '" + name +
                              "': use board, json, jsonl, columns, algebraic or svg");
}

void claim_boards_output(const std::optional<std::string>& path, std::optional<TextFormat> format) {
  std::string_view ending = format ? "txt" : "svg";
  if (format == TextFormat::json) ending = "json";
  if (format == TextFormat::jsonl) ending = "jsonl";
  for (const std::string_view name : {"json", "jsonl", "svg"}) {
    if (name == ending || !path || !path->ends_with(fmt::format(".{}", name))) continue;
    throw std::invalid_argument(fmt::format(
        "'{0}' ends in .{1}, but -o writes another format: end the name in .{2}, or add "
        "--format {1}",
        *path, name, ending));
  }
  claim_output("-o", path, ending);
}

}  // namespace nqueens::cli
