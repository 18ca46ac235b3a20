#include <unistd.h>

#include <utility>

#include "cli/options/board_options.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/format_option.hpp"
#include "cli/options/validators.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/output.hpp"
#include "cli/terminal/progress_bar.hpp"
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
  FormatOptions format;
  std::optional<std::string> output;
  int threads = 0;
  std::string simd;
  ShowProgress progress = ShowProgress::on_terminal;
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
  Output output(arguments.output);
  bool is_open = false;  // not before the first board, or the bar of a skip would erase the opening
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
  Output output(arguments.output);
  output.write(draw_svg(board.size(), solutions, board));
  output.close();
}

int run_list(const ListArguments& arguments) {
  const Board board = read_countable_board(arguments.board, arguments.job.unique);
  const std::optional<TextFormat> format = read_format(arguments.format, board.size());
  if (!format && arguments.sample > max_svg_boards) {
    throw std::invalid_argument("a picture holds at most " + std::to_string(max_svg_boards) +
                                " boards: use a smaller --sample, or --format columns");
  }
  claim_boards_output(arguments.output, format);
  const bool lists_on_terminal =
      arguments.output.value_or("-") == "-" && ::isatty(STDOUT_FILENO) != 0;
  const Interrupt interrupt(Interrupt::OnSignal::exit);
  ProgressBar bar(arguments.progress);
  const auto watch = [&](const Progress& now) {
    if (arguments.sample)
      return now.fraction < 1 ? bar.update("drawing", now.fraction) : bar.clear();
    if (now.stage != Stage::listing) return bar.update("skipping", now.fraction, now.seconds_left);
    // On a terminal, the bar would be drawn among the boards.
    lists_on_terminal ? bar.clear() : bar.update("listing", now.fraction);
  };
  const Options options{.threads = arguments.threads,
                        .stop = interrupt.token(),
                        .progress = watch,
                        .notice = [&](std::string_view text) { bar.say(text); },
                        .simd = arguments.simd};
  try {
    format ? write_text(board, arguments, *format, options)
           : write_picture(board, arguments, options);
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
  app.add_flag("--unique", arguments.job.unique,
               "Only the first of each class under rotation and reflection");
  const auto store_skip = [&](const std::string& text) { arguments.job.skip = parse_skip(text); };
  app.add_option_function<std::string>("--skip", store_skip, "Leave out the first K solutions")
      ->type_name("K");
  app.add_option("--limit", arguments.job.limit, "Stop after K solutions")
      ->type_name("K")
      ->transform(whole_number());
  CLI::Option* const sample =
      app.add_option("--sample", arguments.sample,
                     "K independent draws, in which each solution has the same chance")
          ->type_name("K")
          ->transform(whole_number())
          ->excludes("--unique", "--skip", "--limit");
  app.add_option("--seed", arguments.seed, "For --sample: the same seed gives the same draws")
      ->type_name("S")
      ->transform(whole_number())
      ->needs(sample);
  add_format(app, arguments.format);
  add_output(app, arguments.output);
  add_threads(app, arguments.threads);
  add_simd(app, arguments.simd);
  add_timeout(app);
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
                 "  nqueens list 16 --sample 1000 --seed 1 --format columns\n"
                 "  nqueens list 24 --limit 1\n"},
    declare_list, run_list);

}  // namespace
}  // namespace nqueens::cli
