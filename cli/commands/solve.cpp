#include <algorithm>
#include <utility>

#include "cli/options/board_options.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/format_option.hpp"
#include "cli/options/validators.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/answers.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::cli {
namespace {

struct SolveArguments {
  BoardOptions board;
  bool random = false;
  bool uniform = false;
  std::optional<std::uint64_t> seed;
  FormatOptions format;
  std::optional<std::string> output;
  int threads = 0;
  ShowProgress progress = ShowProgress::on_terminal;
};

std::optional<std::uint64_t> read_seed(const SolveArguments& arguments) {
  if (!arguments.random && !arguments.uniform) return arguments.seed;
  return seed_or_fresh(arguments.seed);
}

std::optional<Solution> find(int n, const std::optional<Board>& puzzle,
                             const SolveArguments& arguments, const std::stop_token& stop) {
  const std::optional<std::uint64_t> seed = read_seed(arguments);
  if (!puzzle) return seed ? random_solution(n, *seed, stop) : find_solution(n);
  ProgressBar bar(arguments.progress);
  bool may_explain = arguments.progress != ShowProgress::never;  // a log has no bar to show life
  const auto watch = [&](const Progress& now) {
    bar.update(arguments.uniform ? "drawing" : "searching", now.fraction);
    if (now.seconds < 5 || now.fraction == 1 || !std::exchange(may_explain, false)) return;
    bar.say("still searching, which may take very long: --timeout DURATION sets a limit");
  };
  const Options options{.threads = arguments.threads,
                        .stop = stop,
                        .progress = watch,
                        .notice = [&](std::string_view text) { bar.say(text); }};
  if (arguments.uniform) return uniform_solution(*puzzle, seed.value_or(0), options);
  return complete_board(*puzzle, seed, options);
}

// The largest board's text is more than twice the size of the board itself.
void write_in_pieces(std::span<const int> columns, int first, Output& output) {
  constexpr std::size_t piece_size = 1 << 14;
  const std::size_t n = columns.size();
  std::string text;
  do {
    const std::span<const int> piece = columns.first(std::min(piece_size, columns.size()));
    columns = columns.subspan(piece.size());
    text.clear();
    append_columns(piece, n, columns.empty() ? '\n' : ' ', text, first);
    output.write(text);
  } while (!columns.empty());
}

void write(const Solution& solution, std::optional<TextFormat> format, const Board& puzzle,
           Output& output) {
  const int n = static_cast<int>(solution.size());
  if (!format) return output.write(draw_svg(n, {&solution, 1}, puzzle));
  if (format == TextFormat::columns) return write_in_pieces(solution, 0, output);
  if (format == TextFormat::columns_from_one) return write_in_pieces(solution, 1, output);
  std::string text(framing(*format).open);
  append_solution(*format, solution, text);
  output.write(text);
  output.write(framing(*format).close);
}

int run_solve(const SolveArguments& arguments) {
  std::optional<Board> puzzle;
  if (arguments.uniform) {
    puzzle = read_countable_board(arguments.board);
  } else if (arguments.board.is_puzzle()) {
    puzzle = read_board(arguments.board, max_board_size);
  }
  const int largest = arguments.random || arguments.seed ? max_random_size : max_solve_size;
  const int n = puzzle ? puzzle->size() : read_size(arguments.board, largest);
  const std::optional<TextFormat> format = read_format(arguments.format, n);
  claim_boards_output(arguments.output, format);
  const Interrupt interrupt(Interrupt::OnSignal::exit);
  try {
    const std::optional<Solution> solution = find(n, puzzle, arguments, interrupt.token());
    if (!solution) {
      say(arguments.board.is_puzzle() ? "the puzzle has no solution"
                                      : "there is no solution for n = " + std::to_string(n));
      return exit_no;
    }
    Output output(arguments.output);
    write(*solution, format, std::move(puzzle).value_or(Board(0)), output);
    output.close();
  } catch (const ReaderGone&) {
    return exit_done;  // the reader has all that it wanted
  } catch (const Cancelled&) {
    say("timed out before finding a solution or proving that there is none");
    return exit_incomplete;
  }
  return exit_done;
}

void declare_solve(CLI::App& app, SolveArguments& arguments) {
  add_board(app, arguments.board, "The board's size: up to 100000000, or 1000000 for a puzzle");
  app.add_flag("--random", arguments.random, "A varied solution, for N up to 10000000");
  app.add_flag("--uniform", arguments.uniform,
               "Draw with equal chances, by counting: the limits are those of count");
  app.add_option("--seed", arguments.seed,
                 "The same seed gives the same solution; implies --random")
      ->type_name("S")
      ->transform(whole_number());
  add_format(app, arguments.format);
  add_output(app, arguments.output);
  add_threads(app, arguments.threads);
  add_timeout(app);
  add_progress(app, arguments.progress);
}

const Registration solve_registration(
    {.position = 3,
     .name = "solve",
     .summary = "Print one solution, or finish a puzzle",
     .examples = "  nqueens solve 8 --queens b4,d5\n"
                 "  nqueens solve --board puzzle.txt --format svg -o answer.svg\n"
                 "  nqueens solve 16 --uniform\n"
                 "  nqueens solve 1000000 --random --seed 7 --format columns\n"},
    declare_solve, run_solve);

}  // namespace
}  // namespace nqueens::cli
