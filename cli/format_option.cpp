#include "cli/format_option.hpp"

#include <CLI/CLI.hpp>
#include <array>
#include <stdexcept>

#include "formats/svg.hpp"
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

CLI::Option* add_format(CLI::App& app, std::string& name) {
  return app
      .add_option("--format", name, "board (default), json, jsonl, columns, algebraic or svg")
      ->type_name("F");
}

std::optional<TextFormat> read_format(const std::string& name, int n) {
  for (const Format& format : formats) {
    if (format.name != name) continue;
    if (n <= format.largest) return format.text;
    throw std::invalid_argument("the " + name + " format ends at n = " +
                                std::to_string(format.largest) + ": use --format columns");
  }
  throw std::invalid_argument("unknown format '" + name +
                              "': use board, json, jsonl, columns, algebraic or svg");
}

}  // namespace nqueens::cli
