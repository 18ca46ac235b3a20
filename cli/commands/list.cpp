#include <unistd.h>

#include <CLI/CLI.hpp>
#include <utility>

#include "cli/options/board_options.hpp"
#include "cli/options/common_options.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/answers.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/formats.hpp"
#include "nqueens/listing.hpp"

namespace nqueens::cli {
namespace {

struct ListArguments {
  BoardOptions board;
  ListJob job;
  std::optional<std::uint64_t> sample;
  std::optional<std::uint64_t> seed;
  OutputOptions output;
  WorkArguments work;
};

// The list that was asked for, or the draws of --sample.
void for_each_wanted(const Board& board, const ListArguments& arguments, const BatchEncoder& encode,
                     const BatchConsumer& consume, const Options& options) {
  if (!arguments.sample) return for_each_batch(board, arguments.job, encode, consume, options);
  const std::vector<Solution> drawn =
      sample_solutions(board, *arguments.sample, seed_or_fresh(arguments.seed), options);
  const auto n = static_cast<std::size_t>(board.size());
  const std::size_t most_in_batch = 1 + (1 << 20) / (n * n + 1);  // about a megabyte of text
  for (auto next = drawn.begin(); next != drawn.end();) {
    if (options.stop.stop_requested()) throw Cancelled();
    Batch batch{n, 0, {}};
    for (; next != drawn.end() && batch.size < most_in_batch; ++next, ++batch.size) {
      batch.columns.insert(batch.columns.end(), next->begin(), next->end());
    }
    consume(batch, encode ? encode(batch) : "");
  }
}

void write_text(const Board& board, const ListArguments& arguments, TextFormat format,
                const Options& options) {
  const Framing frame = framing(format);
  const auto encode = [&](const Batch& batch) {
    std::string text;
    for (std::size_t i = 0; i < batch.size; ++i) {
      text += frame.separator;
      append_solution(format, batch[i], text);
    }
    return text;
  };
  Output output(arguments.output.path);
  // The opening bracket waits for the first board. On a terminal, the bar of --skip would erase it.
  bool is_open = false;
  const auto write = [&](const Batch& /*batch*/, std::string_view text) {
    if (!std::exchange(is_open, true)) {
      output.write(frame.open);
      text.remove_prefix(frame.separator.size());
    }
    output.write(text);
    return true;
  };
  try {
    for_each_wanted(board, arguments, encode, write, options);
  } catch (const Cancelled&) {
    if (is_open) output.close_unfinished();
    throw;
  }
  if (!is_open) output.write(frame.open);
  output.write(frame.close);
  output.close();
}

// The picture's size comes first in the file, so the boards are collected before it is opened.
void write_picture(const Board& board, const ListArguments& arguments, const Options& options) {
  std::vector<Solution> solutions;
  const auto keep = [&](const Batch& batch, std::string_view /*text*/) {
    if (solutions.size() + batch.size > max_svg_boards) {
      throw std::invalid_argument("a picture holds at most " + std::to_string(max_svg_boards) +
                                  " boards: use --limit, or --format columns");
    }
    for (std::size_t i = 0; i < batch.size; ++i) {
      solutions.emplace_back(batch[i].begin(), batch[i].end());
    }
    return true;
  };
  for_each_wanted(board, arguments, {}, keep, options);
  Output output(arguments.output.path);
  output.write(draw_svg(board.size(), solutions, board));
  output.close();
}

int run_list(const ListArguments& arguments) {
  const Board board = read_countable_board(arguments.board);
  const std::optional<TextFormat> format = prepare_board_output(arguments.output, board.size());
  if (!format && arguments.sample > max_svg_boards) {
    throw std::invalid_argument("a picture holds at most " + std::to_string(max_svg_boards) +
                                " boards: use a smaller --sample, or --format columns");
  }
  const std::string path = arguments.output.path.value_or("-");
  const bool replaces = would_replace(path);
  const bool lists_on_terminal = path == "-" && ::isatty(STDOUT_FILENO) != 0;
  Work work(arguments.work, Interrupt::OnSignal::exit);
  work.options.progress = [&, &bar = work.bar](const Progress& now) {
    if (arguments.sample)
      return now.fraction < 1 ? bar.update("drawing", now.fraction) : bar.clear();
    if (now.stage != Stage::listing) return bar.update("skipping", now.fraction, now.seconds_left);
    // On a terminal, the bar would be drawn among the boards.
    lists_on_terminal ? bar.clear() : bar.update("listing", now.fraction);
  };
  try {
    format ? write_text(board, arguments, *format, work.options)
           : write_picture(board, arguments, work.options);
  } catch (const ReaderGone&) {
    return exit_done;  // the reader has all that it wanted
  } catch (const Cancelled&) {
    return work.report_stop(replaces ? "the list is incomplete, so '" + path + "' is left as it was"
                                     : "the list is incomplete");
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
  app.add_flag("--unique", arguments.job.unique,
               "Only the first of each class under rotation and reflection");
  add_value(app, "--skip K", arguments.job.skip, parse_skip, "Leave out the first K solutions");
  add_value(app, "--limit K", arguments.job.limit, any_number, "Stop after K solutions");
  add_value(app, "--sample K", arguments.sample, any_number,
            "K independent draws, in which each solution has the same chance")
      ->excludes("--unique", "--skip", "--limit");
  add_value(app, "--seed S", arguments.seed, any_number,
            "For --sample: the same seed gives the same draws")
      ->needs("--sample");
  add_board_output(app, arguments.output);
  add_work(app, arguments.work);
  add_simd(app, arguments.work.options.simd);
}

const Registration list_registration(
    {.name = "list",
     .summary = "Print every solution, in lexicographic order",
     .examples = "  $ nqueens list 8\n"
                 "  $ nqueens list 8 --unique --format svg -o classes.svg\n"
                 "  $ nqueens list 8 --queens b4,d5 --format algebraic\n"
                 "  $ nqueens list 18 --skip 500000000 --limit 3\n"
                 "  $ nqueens list 16 --sample 1000 --seed 1 --format columns\n"
                 "  $ nqueens list 24 --limit 1\n"},
    declare_list, run_list);

}  // namespace
}  // namespace nqueens::cli
