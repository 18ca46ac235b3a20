#include "cli/counting/count_arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <stdexcept>
#include <vector>

#include "cli/options/common_options.hpp"
#include "nqueens/answers.hpp"

namespace nqueens::cli {
namespace {

// CLI11's `excludes` cannot state these rules, which depend on a value or on three options.
void refuse_combinations(const CountArguments& arguments) {
  const auto refuse_with_range = [&](bool given, const std::string& option) {
    if (given && arguments.board.is_range()) {
      throw std::invalid_argument(option + " goes with one n, not with a range");
    }
  };
  refuse_with_range(!arguments.checkpoint().empty(), "--checkpoint");
  refuse_with_range(arguments.job.shard.has_value(), "--shard");
  refuse_with_range(arguments.board.file.has_value(), "--board");
  refuse_with_range(arguments.board.queens.has_value(), "--queens");
  refuse_with_range(arguments.board.blocked.has_value(), "--blocked");
  refuse_with_range(arguments.white_rows.has_value(), "--white-rows");
  refuse_with_range(arguments.by_column, "--by-column");
  refuse_with_range(arguments.by_square, "--by-square");
  if (arguments.json && arguments.heat_map == "-") {
    throw std::invalid_argument("--json and --svg cannot both go to standard output");
  }
  if (arguments.job.shard && arguments.checkpoint().empty() && !arguments.estimate) {
    throw std::invalid_argument("--shard needs --checkpoint FILE, to hold its part for 'merge'");
  }
}

// Points a plain board that is too large to --approximate. `size` is N or a range, as typed, and
// anything else that is wrong with it is refused later.
void require_exact_size(const std::string& size) {
  const Count largest = parse_count(size.substr(size.rfind('.') + 1)).value_or(0);
  if (largest <= max_count_size) return;
  const bool is_mpi = commands().size() == 1;  // nqueens-mpi has no --approximate
  throw std::invalid_argument(fmt::format(
      "N must be from 0 to {} for an exact count, not {}; {}", max_count_size, size,
      largest <= max_approximate_size && !is_mpi
          ? "for an estimate, run: " + command_to_copy({"count", size, "--approximate"})
          : fmt::format("--approximate gives an estimate up to N = {}", max_approximate_size)));
}

Turn parse_turn(const std::string& name) {
  for (const Turn turn : {Turn::half, Turn::quarter}) {
    if (name == to_string(turn)) return turn;
  }
  throw std::invalid_argument("unknown symmetry '" + name + "': use half-turn or quarter-turn");
}

std::uint32_t parse_row_mask(const std::string& text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const char* const end = text.data() + text.size();
  std::uint32_t mask = 0;
  const auto [stop, error] =
      std::from_chars(text.data() + (is_hexadecimal ? 2 : 0), end, mask, is_hexadecimal ? 16 : 10);
  if (error == std::errc() && stop == end) return mask;
  throw std::invalid_argument(fmt::format(
      "--white-rows must be up to 32 bits, in decimal or after 0x as in 0x2521FB, not '{}'", text));
}

}  // namespace

void declare_total(CLI::App& app, CountArguments& arguments) {
  add_board(app, arguments.board,
            "The board's size, 0 to 32, or a range such as 4..12; up to 10000 for a puzzle");
  add_unique_and_verify(app, arguments.job.unique, arguments.job.verify);
  add_engine(app, arguments.work.options.engine);
  add_json(app, arguments.json);
  add_value(app, "--checkpoint FILE", arguments.work.options.checkpoint, parse_checkpoint_name,
            "Record finished tasks in FILE, and resume from it");
  add_value(app, "--shard I/K", arguments.job.shard, parse_shard,
            "Do only part I of K, counted from 0, or parts A..B/K, for 'merge'");
  add_text(app, "--label TEXT", arguments.job.label,
           "Names this run in the checkpoint (default: the host's name)");
  app.add_flag("--no-checkpoint", arguments.no_checkpoint,
               "Neither read nor write the checkpoint that a count keeps after 20 s")
      ->excludes("--checkpoint", "--shard");
  app.add_flag("--estimate", arguments.estimate,
               "Time a sample, and print the time and memory to expect")
      ->excludes("--verify");
  add_value(app, "--white-rows MASK", arguments.white_rows, parse_row_mask,
            "Only solutions whose queens with r + c even are in exactly these rows")
      ->excludes("--unique");
  add_counting_work(app, arguments.work);
}

void declare_count(CLI::App& app, CountArguments& arguments) {
  declare_total(app, arguments);
  CLI::Option* const by_column =
      app.add_flag("--by-column", arguments.by_column,
                   "A line COLUMN COUNT for each place of the first row's queen");
  CLI::Option* const by_square =
      app.add_flag("--by-square", arguments.by_square,
                   "For each square, the solutions with a queen on it; a line for each row")
          ->excludes(by_column);
  add_text(app, "--svg FILE", arguments.heat_map, "For --by-square: also draw a heat map")
      ->needs(by_square);
  CLI::Option* const symmetry =
      add_value(app, "--symmetry TURN", arguments.job.symmetry, parse_turn,
                "Only solutions that a half-turn or quarter-turn keeps");
  CLI::Option* const approximate =
      add_text(app, "--approximate [DURATION]", arguments.approximate,
               "An estimate with a 95% interval, for N up to 1000 (default: 10s)")
          ->expected(0, 1);
  add_value(app, "--seed S", arguments.seed, any_number,
            "For --approximate: the same seed draws the same samples")
      ->needs(approximate);
  for (CLI::Option* const answer : {by_column, by_square, approximate}) {
    answer->excludes("--unique", "--verify", "--checkpoint", "--shard", "--label", "--estimate");
  }
  for (CLI::Option* const of_plain_board : {symmetry, approximate}) {
    of_plain_board->excludes("--by-column", "--by-square", "--board", "--queens", "--blocked",
                             "--white-rows", "--engine");
  }
  symmetry->excludes("--approximate", "--unique", "--verify");
}

std::vector<Board> boards_to_count(const CountArguments& arguments) {
  refuse_combinations(arguments);
  if (!arguments.board.is_puzzle()) require_exact_size(arguments.board.size.value_or(""));
  std::vector<Board> boards;
  if (arguments.board.is_range()) {
    for (const int n : read_sizes(arguments.board, max_count_size)) boards.emplace_back(n);
    return boards;
  }
  Board& board = boards.emplace_back(read_countable_board(arguments.board));
  if (board.is_plain()) require_exact_size(std::to_string(board.size()));  // a file's empty grid
  if (arguments.white_rows) board = with_white_rows(board, *arguments.white_rows);
  return boards;
}

}  // namespace nqueens::cli
