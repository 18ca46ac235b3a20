#include <unistd.h>

#include <algorithm>
#include <limits>

#include "cli/board_options.hpp"
#include "cli/common_options.hpp"
#include "cli/format_option.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/validators.hpp"
#include "formats/svg.hpp"
#include "nqueens/errors.hpp"
#include "parallel/listing.hpp"

namespace nqueens::cli {
namespace {

struct ListArguments {
  BoardOptions board;
  bool unique = false;
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();
  FormatOptions format;
  std::optional<std::string> output;
  int threads = 0;
  std::string simd;
  std::optional<double> timeout;
  ShowProgress progress = ShowProgress::on_terminal;
};

struct Job {
  Board board;
  ListSettings settings;
  std::uint64_t limit;
  std::optional<std::string> path;
  ProgressBar* bar;  // null if it would be drawn among the boards
};

// Takes a batch, how many of its solutions are within the limit, and its encoding.
using Taker = std::function<void(const dfs::Batch&, std::size_t, std::string_view)>;

void list_within_limit(const Job& job, const BatchEncoder& encode, const Taker& take) {
  if (job.limit == 0) return;
  const Problem problem = Problem::from(job.board);
  std::uint64_t listed = 0;
  list_in_order(problem, job.settings, encode, [&](const dfs::Batch& batch, std::string_view text) {
    const std::size_t boards = std::min<std::uint64_t>(batch.size, job.limit - listed);
    take(batch, boards, text);
    listed += boards;
    if (job.bar != nullptr) {
      job.bar->update("listing",
                      std::max(fraction_before(batch[boards - 1], problem, job.settings.unique),
                               static_cast<double>(listed) / static_cast<double>(job.limit)));
    }
    return listed < job.limit;
  });
  if (job.bar != nullptr) job.bar->update("listing", 1);
}

void write_text(const Job& job, TextFormat format) {
  const Framing frame = framing(format);
  const auto encode = [&](const dfs::Batch& batch) {
    std::string text;
    for (std::size_t i = 0; i < batch.size; ++i) {
      text += frame.separator;
      append_solution(format, batch[i], text);
    }
    return text;
  };
  Output output(job.path);
  output.write(frame.open);
  std::size_t unwanted = frame.separator.size();  // the first board needs none
  list_within_limit(job, encode, [&](const auto& batch, std::size_t boards, std::string_view text) {
    output.write(text.substr(0, text.size() / batch.size * boards).substr(unwanted));
    unwanted = 0;
  });
  output.write(frame.close);
  output.close();
}

// The picture's size comes first in the file, so the boards are collected before it is opened.
void write_picture(const Job& job) {
  std::vector<Solution> solutions;
  list_within_limit(job, {}, [&](const dfs::Batch& batch, std::size_t boards, std::string_view) {
    if (solutions.size() + boards > max_svg_boards) {
      throw std::invalid_argument("a picture holds at most " + std::to_string(max_svg_boards) +
                                  " boards: use --limit, or --format columns");
    }
    for (std::size_t i = 0; i < boards; ++i)
      solutions.emplace_back(batch[i].begin(), batch[i].end());
  });
  Output output(job.path);
  output.write(draw_svg(job.board.size(), solutions, job.board));
  output.close();
}

int run_list(const ListArguments& arguments) {
  const Board board = read_board(arguments.board, max_count_size, arguments.unique);
  const std::optional<TextFormat> format = read_format(arguments.format, board.size());
  const bool lists_on_terminal =
      arguments.output.value_or("-") == "-" && ::isatty(STDOUT_FILENO) != 0;
  const Interrupt interrupt(arguments.timeout, Interrupt::OnSignal::exit);
  ProgressBar bar(arguments.progress);
  const Job job{.board = board,
                .settings = {.unique = arguments.unique,
                             .threads = arguments.threads,
                             .simd = Simd::named(arguments.simd),
                             .stop = interrupt.token(),
                             .notice = [&](const std::string& text) { bar.say(text); }},
                .limit = arguments.limit,
                .path = arguments.output,
                .bar = lists_on_terminal ? nullptr : &bar};
  try {
    format ? write_text(job, *format) : write_picture(job);
  } catch (const ReaderGone&) {
    return exit_done;  // the reader has all that it wanted
  } catch (const Cancelled&) {
    bar.say("timed out: the list is incomplete");
    return exit_incomplete;
  }
  return exit_done;
}

void declare_list(CLI::App& app, ListArguments& arguments) {
  add_board(app, arguments.board, "The board's size, 0 to 32");
  app.add_flag("--unique", arguments.unique,
               "Only the first of each class under rotation and reflection");
  app.add_option("--limit", arguments.limit, "Stop after K solutions")
      ->type_name("K")
      ->transform(whole_number());
  add_format(app, arguments.format);
  add_output(app, arguments.output);
  add_threads(app, arguments.threads);
  add_simd(app, arguments.simd);
  add_timeout(app, arguments.timeout);
  add_progress(app, arguments.progress);
}

const Registration list_registration(
    {.position = 2,
     .name = "list",
     .summary = "Print every solution, in lexicographic order",
     .examples = "  nqueens list 8\n"
                 "  nqueens list 8 --unique --format svg -o classes.svg\n"
                 "  nqueens list 8 --queens b4,d5 --format algebraic\n"
                 "  nqueens list 24 --limit 1\n"},
    declare_list, run_list);

}  // namespace
}  // namespace nqueens::cli
