#include "cli/counting/count_arguments.hpp"

#include <fmt/format.h>

#include <charconv>
#include <limits>
#include <stdexcept>
#include <vector>

#include "cli/counting/hints.hpp"
#include "cli/options/board_options.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/validators.hpp"
#include "cli/options/values.hpp"
#include "nqueens/answers.hpp"

namespace nqueens::cli {
namespace {

// Those that depend on a value, or on three options, so that `excludes` cannot state them.
void refuse_combinations(const CountArguments& arguments) {
  const auto refuse_with_range = [&](bool given, const std::string& option) {
    if (given && arguments.board.is_range()) {
      throw std::invalid_argument(option + " goes with one n, not with a range");
    }
  };
  refuse_with_range(!arguments.checkpoint.empty(), "--checkpoint");
  refuse_with_range(arguments.shard.has_value(), "--shard");
  refuse_with_range(arguments.board.file.has_value(), "--board");
  refuse_with_range(arguments.board.queens.has_value(), "--queens");
  refuse_with_range(arguments.board.blocked.has_value(), "--blocked");
  refuse_with_range(arguments.white_rows.has_value(), "--white-rows");
  if (arguments.shard && arguments.checkpoint.empty() && !arguments.estimate) {
    throw std::invalid_argument("--shard needs --checkpoint FILE, to hold its part for 'merge'");
  }
}

// `size` is N or a range, as typed. Whatever else is wrong with it is refused later.
void require_exact_size(std::string_view size) {
  const std::string_view last = size.substr(size.rfind('.') + 1);
  if (parse_count(last).value_or(0) <= max_count_size) return;
  const bool can_be_estimated = parse_count(last).value_or(0) <= max_approximate_size;
  throw std::invalid_argument(fmt::format(
      "N must be from 0 to {} for an exact count, not {}; {}", max_count_size, size,
      can_be_estimated && has_command("resume")
          ? "for an estimate, run: " +
                command_to_copy({"count", std::string(size), "--approximate"})
          : fmt::format("--approximate gives an estimate up to N = {}", max_approximate_size)));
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

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) {
    throw std::invalid_argument(fmt::format(
        "--shard must be I/K, from 0/K to (K-1)/K, or A..B/K, such as 3/16 or 4..7/16, not '{}'",
        text));
  }
  const auto count = static_cast<std::uint32_t>(parse_number(
      "K in --shard I/K", text.substr(slash + 1), 1, std::numeric_limits<std::uint32_t>::max()));
  const auto part = [&](std::string_view name, const std::string& digits, std::uint32_t least) {
    return static_cast<std::uint32_t>(parse_number(name, digits, least, count - 1));
  };
  const std::string parts = text.substr(0, slash);
  const std::size_t dots = parts.find("..");
  if (dots == std::string::npos) return {part("I in --shard I/K", parts, 0), count};
  const std::uint32_t first = part("A in --shard A..B/K", parts.substr(0, dots), 0);
  return {first, count, part("B in --shard A..B/K", parts.substr(dots + 2), first) - first + 1};
}

Heading count_heading(std::string_view examples) {
  return {.position = 1, .name = "count", .summary = "Count the solutions", .examples = examples};
}

void declare_count(CLI::App& app, CountArguments& arguments) {
  add_board(app, arguments.board,
            "The board's size, 0 to 32, or a range such as 4..12; up to 10000 for a puzzle");
  add_unique(app, arguments.unique);
  add_engine(app, arguments.engine);
  add_verify(app, arguments.verify);
  add_json(app, arguments.json);
  app.add_option("--checkpoint", arguments.checkpoint,
                 "Record finished tasks in FILE, and resume from it")
      ->type_name("FILE")
      ->check(file_name());
  const auto store_shard = [&](const std::string& text) { arguments.shard = parse_shard(text); };
  app.add_option_function<std::string>(
         "--shard", store_shard,
         "Do only part I of K, counted from 0, or parts A..B/K, for 'merge'")
      ->type_name("I/K");
  app.add_option("--label", arguments.label,
                 "Names this run in the checkpoint (default: the host's name)")
      ->type_name("TEXT");
  app.add_flag("--no-checkpoint", arguments.no_checkpoint,
               "Neither read nor write the checkpoint that a count keeps after 20 s")
      ->excludes("--checkpoint", "--shard");
  app.add_flag("--estimate", arguments.estimate,
               "Time a sample, and print the time and memory to expect")
      ->excludes("--verify");
  const auto store_mask = [&](const std::string& text) {
    arguments.white_rows = parse_row_mask(text);
  };
  app.add_option_function<std::string>(
         "--white-rows", store_mask,
         "Only solutions whose queens with r + c even are in exactly these rows")
      ->type_name("MASK")
      ->excludes("--unique");
  add_work(app, arguments.work);
}

Board read_board_to_count(const CountArguments& arguments) {
  if (arguments.saved_puzzle) return *arguments.saved_puzzle;
  if (!arguments.board.is_puzzle()) require_exact_size(arguments.board.size.value_or(""));
  const Board board = read_countable_board(arguments.board, arguments.unique);
  if (board.is_plain()) require_exact_size(std::to_string(board.size()));
  return arguments.white_rows ? with_white_rows(board, *arguments.white_rows) : board;
}

std::vector<Board> boards_to_count(const CountArguments& arguments) {
  refuse_combinations(arguments);
  if (!arguments.board.is_range()) return {read_board_to_count(arguments)};
  require_exact_size(arguments.board.size.value_or(""));
  std::vector<Board> boards;
  for (const int n : read_sizes(arguments.board, max_count_size)) boards.emplace_back(n);
  return boards;
}

}  // namespace nqueens::cli
