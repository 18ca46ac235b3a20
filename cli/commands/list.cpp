#include <unistd.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "cli/options/board_options.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/format_option.hpp"
#include "cli/options/validators.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/output.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/formats.hpp"
#include "parallel/answers/ranking.hpp"

namespace nqueens::cli {
namespace {

struct ListArguments {
  BoardOptions board;
  bool unique = false;
  Count skip;
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();
  FormatOptions format;
  std::optional<std::string> output;
  int threads = 0;
  std::string simd;
  std::optional<double> timeout;
  ShowProgress progress = ShowProgress::on_terminal;
};

struct Job {
  const ListArguments& arguments;
  SolutionSet& solutions;
  ProgressBar& bar;
  bool lists_on_terminal;  // where a bar would be drawn among the boards
};

// Takes a batch, how many of its solutions are within the limit, and its encoding.
using Taker = std::function<void(const dfs::Batch&, std::size_t, std::string_view)>;

void list_within_limit(const Job& job, const BatchEncoder& encode, const Taker& take) {
  const std::uint64_t limit = job.arguments.limit;
  const bool unique = job.arguments.unique;
  if (limit == 0) return;
  std::uint64_t listed = 0;
  const auto consume = [&](const dfs::Batch& batch, std::string_view text) {
    if (listed == 0) job.bar.clear();  // of the skipping
    const std::size_t boards = std::min<std::uint64_t>(batch.size, limit - listed);
    take(batch, boards, text);
    listed += boards;
    if (!job.lists_on_terminal) {
      job.bar.update("listing", std::max(job.solutions.fraction_before(batch[boards - 1], unique),
                                         static_cast<double>(listed) / static_cast<double>(limit)));
    }
    return listed < limit;
  };
  list_from(job.solutions, job.arguments.skip, unique, encode, consume);
  job.lists_on_terminal ? job.bar.clear() : job.bar.update("listing", 1);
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
  Output output(job.arguments.output);
  bool is_open = false;  // not before the first board, or the bar of a skip would erase the opening
  const auto take = [&](const dfs::Batch& batch, std::size_t boards, std::string_view text) {
    text = text.substr(0, text.size() / batch.size * boards);
    if (!std::exchange(is_open, true)) {
      output.write(frame.open);
      text.remove_prefix(frame.separator.size());
    }
    output.write(text);
  };
  try {
    list_within_limit(job, encode, take);
  } catch (const Cancelled&) {
    if (is_open) output.close_unfinished();
    throw;
  }
  if (!is_open) output.write(frame.open);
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
  const Board& board = job.solutions.board();
  Output output(job.arguments.output);
  output.write(draw_svg(board.size(), solutions, board));
  output.close();
}

int run_list(const ListArguments& arguments) {
  const Board board = read_countable_board(arguments.board, arguments.unique);
  const std::optional<TextFormat> format = read_format(arguments.format, board.size());
  claim_boards_output(arguments.output, format);
  const bool lists_on_terminal =
      arguments.output.value_or("-") == "-" && ::isatty(STDOUT_FILENO) != 0;
  const Interrupt interrupt(Interrupt::OnSignal::exit);
  ProgressBar bar(arguments.progress);
  const Options options{
      .threads = arguments.threads,
      .stop = interrupt.token(),
      .progress =
          [&](const Progress& now) { bar.update("skipping", now.fraction, now.seconds_left); },
      .notice = [&](std::string_view text) { bar.say(text); }};
  try {
    SolutionSet solutions(board, options, Simd::named(arguments.simd));
    const Job job{arguments, solutions, bar, lists_on_terminal};
    format ? write_text(job, *format) : write_picture(job);
  } catch (const ReaderGone&) {
    return exit_done;  // the reader has all that it wanted
  } catch (const Cancelled&) {
    bar.say("timed out: the list is incomplete");
    return exit_incomplete;
  }
  return exit_done;
}

Count parse_skip(const std::string& text) {
  if (const std::optional<Count> skip = parse_count(text)) return *skip;
  throw std::invalid_argument("--skip must be a whole number from 0 to 2^128 - 1, not '" + text +
                              "'");
}

void declare_list(CLI::App& app, ListArguments& arguments) {
  add_board(app, arguments.board, "The board's size, 0 to 32; up to 10000 for a puzzle");
  app.add_flag("--unique", arguments.unique,
               "Only the first of each class under rotation and reflection");
  const auto store_skip = [&](const std::string& text) { arguments.skip = parse_skip(text); };
  app.add_option_function<std::string>("--skip", store_skip, "Leave out the first K solutions")
      ->type_name("K");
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
                 "  nqueens list 18 --skip 500000000 --limit 3\n"
                 "  nqueens list 24 --limit 1\n"},
    declare_list, run_list);

}  // namespace
}  // namespace nqueens::cli
