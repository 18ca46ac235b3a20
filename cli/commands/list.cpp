#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "cli/board_options.hpp"
#include "cli/common_options.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/values.hpp"
#include "core/formats/text.hpp"
#include "nqueens/errors.hpp"
#include "parallel/listing.hpp"

namespace nqueens::cli {
namespace {

TextFormat read_format(const Arguments& arguments, int n) {
  const std::string name = arguments.text("--format").value_or("board");
  if (name == "board") return TextFormat::board;
  if (name == "json") return TextFormat::json;
  if (name == "jsonl") return TextFormat::jsonl;
  if (name == "columns") return TextFormat::columns;
  if (name != "algebraic") {
    throw std::invalid_argument(
        fmt::format("unknown format '{}': use board, json, jsonl, columns or algebraic", name));
  }
  if (n > max_algebraic_size) {
    throw std::invalid_argument("algebraic notation ends at n = 26: use --format columns");
  }
  return TextFormat::algebraic;
}

void write_text(const Problem& problem, const ListSettings& settings, TextFormat format,
                std::uint64_t limit, Output& output) {
  const Framing frame = framing(format);
  const auto encode = [&](const dfs::Batch& batch) {
    std::string text;
    for (std::size_t i = 0; i < batch.size; ++i) {
      text += frame.separator;
      append_solution(format, batch[i], text);
    }
    return text;
  };
  std::uint64_t written = 0;
  const auto write = [&](const dfs::Batch& batch, std::string_view text) {
    const std::uint64_t boards = std::min<std::uint64_t>(batch.size, limit - written);
    text = text.substr(0, text.size() / batch.size * boards);
    output.write(text.substr(written == 0 ? frame.separator.size() : 0));
    written += boards;
    return written < limit;
  };
  output.write(frame.open);
  if (limit > 0) list_in_order(problem, settings, encode, write);
  output.write(frame.close);
}

int run(const Arguments& arguments) {
  constexpr auto no_limit = std::numeric_limits<std::uint64_t>::max();
  const Problem problem = Problem::from(read_board(arguments, max_count_size));
  const TextFormat format = read_format(arguments, problem.n);
  const auto limit_text = arguments.text("--limit");
  const auto limit = limit_text ? parse_number("--limit", *limit_text, 0, no_limit) : no_limit;
  const Interrupt interrupt(read_timeout(arguments), Interrupt::OnSignal::exit);
  const ListSettings settings{.unique = arguments.has("--unique"),
                              .threads = read_threads(arguments),
                              .simd = read_simd(arguments),
                              .stop = interrupt.token()};
  Output output(arguments.text("--output"));
  try {
    write_text(problem, settings, format, limit, output);
  } catch (const ReaderGone&) {
    return exit_done;  // the reader has all that it wanted
  } catch (const Cancelled&) {
    say("timed out: the list is incomplete");
    return exit_incomplete;
  }
  output.close();
  return exit_done;
}

const Registration registration({
    .position = 2,
    .name = "list",
    .summary = "Print every solution, in lexicographic order",
    .options = with_board_options({
        {"N", "N", "The board's size, 0 to 32"},
        {"--unique", "", "Only the first of each class under rotation and reflection"},
        {"--limit", "K", "Stop after K solutions"},
        {"--format", "F", "board (default), json, jsonl, columns or algebraic"},
        output_option,
        threads_option,
        simd_option,
        timeout_option,
    }),
    .examples = "  nqueens list 8\n"
                "  nqueens list 8 --unique --format algebraic\n"
                "  nqueens list 24 --limit 1\n",
    .run = run,
});

}  // namespace
}  // namespace nqueens::cli
