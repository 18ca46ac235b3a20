#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "cli/options/board_options.hpp"
#include "cli/options/common_options.hpp"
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
  OutputOptions output;
  WorkArguments work;
};

std::optional<Solution> find(int n, const std::optional<Board>& puzzle,
                             const SolveArguments& arguments, Work& work) {
  std::optional<std::uint64_t> seed = arguments.seed;
  if (arguments.random || arguments.uniform) seed = seed_or_fresh(seed);
  if (!puzzle) return seed ? random_solution(n, *seed, work.options.stop) : find_solution(n);
  // A long search says once that it is still alive, because a log has no bar to show that.
  bool may_explain = arguments.work.progress != ShowProgress::never;
  Options options = work.options;
  options.progress = [&](const Progress& now) {
    work.bar.update(arguments.uniform ? "drawing" : "searching", now.fraction);
    if (now.seconds < 5 || now.fraction == 1 || !std::exchange(may_explain, false)) return;
    work.bar.say("still searching, which may take very long: --timeout DURATION sets a limit");
  };
  if (arguments.uniform) return uniform_solution(*puzzle, seed.value_or(0), options);
  return complete_board(*puzzle, seed, options);
}

// The whole text of the largest board would take more than twice the memory of the board itself.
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
  const std::optional<TextFormat> format = prepare_board_output(arguments.output, n);
  Work work(arguments.work, Interrupt::OnSignal::exit);
  try {
    const std::optional<Solution> solution = find(n, puzzle, arguments, work);
    work.bar.clear();
    if (!solution) {
      say(arguments.board.is_puzzle() ? "the puzzle has no solution"
                                      : "there is no solution for n = " + std::to_string(n));
      return exit_no;
    }
    Output output(arguments.output.path);
    write(*solution, format, std::move(puzzle).value_or(Board(0)), output);
    output.close();
  } catch (const ReaderGone&) {
    return exit_done;  // the reader has all that it wanted
  } catch (const Cancelled&) {
    return work.report_stop("no solution was found, but there may be one");
  }
  return exit_done;
}

void declare_solve(CLI::App& app, SolveArguments& arguments) {
  add_board(app, arguments.board, "The board's size: up to 100000000, or 1000000 for a puzzle");
  app.add_flag("--random", arguments.random, "A varied solution, for N up to 10000000");
  app.add_flag("--uniform", arguments.uniform,
               "Draw with equal chances, by counting: the limits are those of count");
  add_value(app, "--seed S", arguments.seed, any_number,
            "The same seed gives the same solution; implies --random");
  add_board_output(app, arguments.output);
  add_work(app, arguments.work);
}

const Registration solve_registration(
    {.name = "solve",
     .summary = "Print one solution, or finish a puzzle",
     .examples = "  $ nqueens solve 8 --queens b4,d5\n"
                 "  $ nqueens solve --board puzzle.txt --format svg -o answer.svg\n"
                 "  $ nqueens solve 16 --uniform\n"
                 "  $ nqueens solve 1000000 --random --seed 7 --format columns\n"},
    declare_solve, run_solve);

}  // namespace
}  // namespace nqueens::cli
