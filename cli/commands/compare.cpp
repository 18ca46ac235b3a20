#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <array>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "bench/compare/writers.hpp"
#include "cli/options/common_options.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/output.hpp"
#include "text/escape.hpp"

namespace nqueens::cli {
namespace {

struct CompareArguments {
  std::vector<std::string> paths;
  bool json = false;
  bool markdown = false;
  std::optional<std::string> svg_path;
  std::optional<std::string> html_path;
  std::optional<double> fail_below;
};

double parse_share(const std::string& text) {
  char* end = nullptr;
  const double share = std::strtod(text.c_str(), &end);
  if (*end == '\0' && share > 0 && share <= 1) return share;
  throw std::invalid_argument(fmt::format(
      "--fail-below must be a share of the old speed, above 0 and up to 1, such as 0.95, not '{}'",
      text));
}

scaling::SavedReport load_report(const std::string& path) {
  const Input input(path);
  std::string text;
  std::array<char, 4096> block{};
  while (const std::size_t size = input.bytes()(block)) {
    text.append(block.data(), size);
    if (text.size() > scaling::largest_report) break;  // parse_report will refuse it
  }
  return scaling::parse_report(text, path == "-" ? input.name() : path);
}

int run_compare(const CompareArguments& arguments) {
  if (arguments.paths.empty()) {
    throw std::invalid_argument("FILE is missing: give reports that 'bench -o FILE' has saved");
  }
  const int piped_files = int{arguments.svg_path == "-"} + int{arguments.html_path == "-"};
  if (piped_files + int{arguments.json} + int{arguments.markdown} > 1) {
    throw std::invalid_argument(
        "standard output takes only one of --json, --markdown, --svg - and --html -");
  }
  claim_output("--svg", arguments.svg_path, "svg");
  claim_output("--html", arguments.html_path, "html");
  std::vector<scaling::SavedReport> reports;
  reports.reserve(arguments.paths.size());
  for (const std::string& path : arguments.paths) reports.push_back(load_report(path));
  scaling::Comparison comparison = scaling::compare_reports(std::move(reports));
  if (arguments.fail_below)
    comparison.gate = scaling::apply_gate(comparison, *arguments.fail_below);

  if (arguments.svg_path) write_file(*arguments.svg_path, to_svg(scaling::chart_of(comparison)));
  if (arguments.html_path)
    write_file(*arguments.html_path, scaling::to_text(comparison, Style::html));
  if (arguments.json) {
    print(scaling::to_json(comparison));
  } else if (piped_files == 0) {
    print(scaling::to_text(comparison, arguments.markdown ? Style::markdown : Style::terminal));
  }
  const std::optional<scaling::Gate>& gate = comparison.gate;
  if (!gate || gate->passed()) return exit_done;
  if (gate->failures.empty()) {
    say("too noisy or too short to judge: " + printable(gate->doubts.front()) +
        "; measure again on a quiet machine, or with a larger --repeat");
    return exit_incomplete;
  }
  say("too slow: " + printable(gate->failures.front()));
  return exit_no;
}

void declare_compare(CLI::App& app, CompareArguments& arguments) {
  app.add_option("FILE", arguments.paths, "Reports from 'bench -o'. The first is the baseline")
      ->type_name("");
  add_json(app, arguments.json);
  app.add_flag("--markdown", arguments.markdown, "Print the tables as Markdown")
      ->excludes("--json");
  add_text(app, "--svg FILE", arguments.svg_path, "Also draw a chart of the reports");
  add_text(app, "--html FILE", arguments.html_path, "Also write the whole comparison as one page");
  add_value(app, "--fail-below SHARE", arguments.fail_below, parse_share,
            "Exit 1 if slower than this, such as 0.95; 3 if too noisy");
}

const Registration compare_registration(
    {.name = "compare",
     .summary = "Rank machines by their saved benchmark reports",
     .examples = "  $ nqueens compare laptop.json server.json --html both.html\n"
                 "  $ nqueens compare old.json new.json --fail-below 0.95\n"},
    declare_compare, run_compare);

}  // namespace
}  // namespace nqueens::cli
