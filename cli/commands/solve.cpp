#include <algorithm>
#include <limits>
#include <random>

#include "cli/board_options.hpp"
#include "cli/common_options.hpp"
#include "cli/format_option.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/values.hpp"
#include "core/solve/completion.hpp"
#include "formats/svg.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::cli {
namespace {

bool is_random(const Arguments& arguments) {
  return arguments.has("--random") || arguments.has("--seed");
}

std::optional<std::uint64_t> read_seed(const Arguments& arguments) {
  if (const auto text = arguments.text("--seed")) {
    return parse_number("--seed", *text, 0, std::numeric_limits<std::uint64_t>::max());
  }
  if (!is_random(arguments)) return std::nullopt;
  const std::uint64_t seed = std::random_device()();
  say("using --seed " + std::to_string(seed));
  return seed;
}

std::optional<Solution> find(int n, const std::optional<Board>& puzzle,
                             std::optional<std::uint64_t> seed, const std::stop_token& stop) {
  if (puzzle) return seed ? complete(*puzzle, *seed, stop) : find_solution(*puzzle, stop);
  return seed ? random_solution(n, *seed, stop) : find_solution(n);
}

// The largest board's text is more than twice the size of the board itself.
void write_in_pieces(std::span<const int> columns, Output& output) {
  constexpr std::size_t piece_size = 1 << 14;
  const std::size_t n = columns.size();
  std::string text;
  do {
    const std::span<const int> piece = columns.first(std::min(piece_size, columns.size()));
    columns = columns.subspan(piece.size());
    text.clear();
    append_columns(piece, n, columns.empty() ? '\n' : ' ', text);
    output.write(text);
  } while (!columns.empty());
}

void write(const Solution& solution, std::optional<TextFormat> format, const Board& puzzle,
           Output& output) {
  const int n = static_cast<int>(solution.size());
  if (!format) return output.write(draw_svg(n, {&solution, 1}, puzzle));
  if (format == TextFormat::columns) return write_in_pieces(solution, output);
  std::string text(framing(*format).open);
  append_solution(*format, solution, text);
  output.write(text);
  output.write(framing(*format).close);
}

int run(const Arguments& arguments) {
  std::optional<Board> puzzle;
  if (has_board_options(arguments)) puzzle = read_board(arguments, Board::max_size);
  const int largest = is_random(arguments) ? max_random_size : max_solve_size;
  const int n = puzzle ? puzzle->size() : read_size(arguments, largest);
  const std::optional<TextFormat> format = read_format(arguments, n);
  const Interrupt interrupt(read_timeout(arguments), Interrupt::OnSignal::exit);
  try {
    const std::optional<Solution> solution =
        find(n, puzzle, read_seed(arguments), interrupt.token());
    if (!solution) {
      say(puzzle ? "the puzzle has no solution"
                 : "there is no solution for n = " + std::to_string(n));
      return exit_no;
    }
    Output output(arguments.text("--output"));
    write(*solution, format, puzzle.value_or(Board(0)), output);
    output.close();
  } catch (const ReaderGone&) {
    return exit_done;  // the reader has all that it wanted
  } catch (const Cancelled&) {
    say("timed out before finding a solution or proving that there is none");
    return exit_incomplete;
  }
  return exit_done;
}

const Registration registration({
    .position = 3,
    .name = "solve",
    .summary = "Print one solution, or finish a puzzle",
    .options = with_board_options({
        {"N", "N", "The board's size: up to 100000000, or 64 for a puzzle"},
        {"--random", "", "A varied solution, for N up to 10000000"},
        {"--seed", "S", "The same seed gives the same solution; implies --random"},
        format_option,
        output_option,
        timeout_option,
    }),
    .examples = "  nqueens solve 8 --queens b4,d5\n"
                "  nqueens solve --board puzzle.txt --format svg -o answer.svg\n"
                "  nqueens solve 1000000 --random --seed 7 --format columns\n",
    .run = run,
});

}  // namespace
}  // namespace nqueens::cli
