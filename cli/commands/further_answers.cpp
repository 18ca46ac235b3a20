#include "cli/commands/further_answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numeric>
#include <random>
#include <stdexcept>

#include "cli/counting/count_report.hpp"
#include "cli/counting/safekeeping.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/validators.hpp"
#include "cli/options/values.hpp"
#include "cli/terminal/json.hpp"
#include "cli/terminal/output.hpp"
#include "cli/terminal/output_files.hpp"
#include "nqueens/answers.hpp"
#include "nqueens/formats.hpp"
#include "nqueens/units.hpp"

namespace nqueens::cli {
namespace {

Turn parse_turn(const std::string& name) {
  for (const Turn turn : {Turn::half, Turn::quarter}) {
    if (name == to_string(turn)) return turn;
  }
  throw std::invalid_argument("unknown symmetry '" + name + "': use half-turn or quarter-turn");
}

// "3.373e20". The number itself may be too large for a double.
std::string power_of_ten(double log10, int decimals) {
  if (std::isinf(log10)) return "0";
  double exponent = std::floor(log10);
  std::string digits = fmt::format("{:.{}f}", std::pow(10, log10 - exponent), decimals);
  if (digits.starts_with("10")) {
    digits = fmt::format("{:.{}f}", 1.0, decimals);
    ++exponent;
  }
  return fmt::format("{}e{:.0f}", digits, exponent);
}

// With no more digits than it takes to tell the interval's ends apart, and one to spare.
std::string approximation_as_text(const Approximation& found) {
  const double error = found.replicas == 0 ? 1 : std::pow(10, found.log10_high - found.log10) - 1;
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(error + 1e-9))), 1, 9);
  return fmt::format("about {} (95% interval {} to {})", power_of_ten(found.log10, decimals),
                     power_of_ten(found.log10_low, decimals),
                     power_of_ten(found.log10_high, decimals));
}

// For `resume`, which may be run from another folder.
std::vector<std::string> heat_map_option(const AnswerArguments& arguments) {
  if (!arguments.heat_map) return {};
  const std::string& name = *arguments.heat_map;
  return {"--svg=" + (name == "-" ? name : std::filesystem::absolute(name).string())};
}

class AnswerCommand {
 public:
  // `boards` is empty for an answer that has no counts to save. `option` is the one that asks for
  // it.
  explicit AnswerCommand(const AnswerArguments& arguments, const std::vector<Board>& boards = {},
                         const std::string& option = "")
      : arguments_(arguments),
        work_(arguments.count.work),
        safekeeping_(arguments.count, boards, work_, {option}, heat_map_option(arguments)),
        options_(safekeeping_.options()) {}

  template <class Answer>
  int run(const Answer& answer) {
    return safekeeping_.run([&]() -> int {
      try {
        answer();
        return exit_done;
      } catch (const Cancelled&) {
        return safekeeping_.report_stop(fmt::format("the answer for n = {} is incomplete", n_));
      }
    });
  }

  void by_column(const Board& board) {
    n_ = board.size();
    const std::vector<Count> counts = count_by_column(board, options_);
    // The one solution of n = 0 has no first row.
    const Count total = n_ == 0 ? 1 : std::accumulate(counts.begin(), counts.end(), Count());
    Json strings = Json::array();
    std::string lines;
    for (int column = 0; column < n_; ++column) {
      strings.push_back(to_string(counts[column]));
      lines += fmt::format("{} {}\n", column, to_string(counts[column]));
    }
    show({{"count", to_string(total)}, {"complete", true}, {"by_column", strings}}, lines);
    close(board, total);
  }

  void by_square(const Board& board) {
    n_ = board.size();
    const std::vector<std::vector<Count>> counts = count_by_square(board, options_);
    const Count total = n_ == 0 ? 1 : std::accumulate(counts[0].begin(), counts[0].end(), Count());
    Json rows = Json::array();
    std::string lines;
    for (const std::vector<Count>& row : counts) {
      Json& strings = rows.emplace_back(Json::array());
      for (const Count& each : row) {
        strings.push_back(to_string(each));
        lines += to_string(each) + (&each == &row.back() ? '\n' : ' ');
      }
    }
    // The numbers come first, so that a file that cannot be written does not lose them.
    if (arguments_.heat_map != "-") {
      show({{"count", to_string(total)}, {"complete", true}, {"by_square", rows}}, lines);
    }
    work_.bar().clear();
    if (arguments_.heat_map) write_file(*arguments_.heat_map, draw_heat_map(counts, board));
    close(board, total);
  }

  void approximate(int n, const Sampling& sampling) {
    n_ = n;
    const Approximation found = approximate_count(n, sampling, options_);
    show({{"complete", false},
          {"approximate", true},
          {"log10", found.log10},
          {"log10_low", found.log10_low},
          {"log10_high", found.log10_high},
          {"replicas", found.replicas},
          {"seed", std::to_string(sampling.seed)}},
         approximation_as_text(found) + "\n");
  }

 private:
  void close(const Board& board, Count total) {
    const Progress end = safekeeping_.progress();
    say_closing_line({.total = total,
                      .seconds = end.seconds,
                      .n = n_,
                      .threads = end.threads,
                      .puzzle = !board.is_plain(),
                      .checks = checks_on_total(board, total)},
                     false);
  }

  void show(const Json& fields, const std::string& text) {
    work_.bar().clear();
    if (!arguments_.count.json) {
      return print(arguments_.count.board.is_range() ? fmt::format("{} {}", n_, text) : text);
    }
    Json object{{"n", n_}};
    object.update(fields);
    object["seconds"] = to_microsecond(safekeeping_.progress().seconds);
    print_json(object);
  }

  const AnswerArguments& arguments_;
  Work work_;
  Safekeeping safekeeping_;
  const Options& options_;
  int n_ = 0;
};

int run_by_column(const AnswerArguments& arguments) {
  if (arguments.count.board.is_range()) {
    throw std::invalid_argument("--by-column goes with one n, not with a range");
  }
  const Board board = read_board_to_count(arguments.count);
  AnswerCommand command(arguments, {board}, "--by-column");
  return command.run([&] { command.by_column(board); });
}

int run_by_square(const AnswerArguments& arguments) {
  if (arguments.count.board.is_range()) {
    throw std::invalid_argument("--by-square goes with one n, not with a range");
  }
  if (arguments.count.json && arguments.heat_map == "-") {
    throw std::invalid_argument("--json and --svg cannot both go to standard output");
  }
  const Board board = read_board_to_count(arguments.count);
  claim_output("--svg", arguments.heat_map, "svg");
  AnswerCommand command(arguments, {board}, "--by-square");
  return command.run([&] { command.by_square(board); });
}

int run_approximate(AnswerArguments arguments, std::string duration) {
  // In `count --approximate 100`, the option has taken what can only be N.
  if (!arguments.count.board.size && !duration.empty() &&
      duration.find_first_not_of("0123456789.") == std::string::npos) {
    arguments.count.board.size = std::exchange(duration, "");
  }
  const std::vector<int> sizes = read_sizes(arguments.count.board, max_approximate_size);
  Sampling sampling{.seed = arguments.seed ? *arguments.seed : std::random_device()()};
  if (!duration.empty()) sampling.seconds = parse_duration(duration, "--approximate");
  if (timeout_seconds() < sampling.seconds) {
    throw std::invalid_argument(
        fmt::format("--timeout would pass before the {} s of --approximate: give that a shorter "
                    "DURATION instead",
                    sampling.seconds));
  }
  AnswerCommand command(arguments);
  return command.run([&] {
    for (const int n : sizes) command.approximate(n, sampling);
  });
}

}  // namespace

void declare_answers(CLI::App& app, AnswerArguments& arguments) {
  declare_count(app, arguments.count);
  CLI::Option* const by_column =
      app.add_flag("--by-column", arguments.by_column,
                   "A line COLUMN COUNT for each place of the first row's queen");
  CLI::Option* const by_square =
      app.add_flag("--by-square", arguments.by_square,
                   "For each square, the solutions with a queen on it; a line for each row")
          ->excludes(by_column);
  add_text(app, "--svg", arguments.heat_map, "For --by-square: also draw a heat map")
      ->type_name("FILE")
      ->needs(by_square);
  const auto store_turn = [&](const std::string& name) {
    arguments.count.symmetry = parse_turn(name);
  };
  CLI::Option* const symmetry =
      app.add_option_function<std::string>("--symmetry", store_turn,
                                           "Only solutions that a half-turn or quarter-turn keeps")
          ->type_name("TURN");
  CLI::Option* const approximate =
      add_text(app, "--approximate", arguments.approximate,
               "An estimate with a 95% interval, for N up to 1000 (default: 10s)")
          ->type_name("[DURATION]")
          ->expected(0, 1);
  app.add_option("--seed", arguments.seed,
                 "For --approximate: the same seed draws the same samples")
      ->type_name("S")
      ->transform(whole_number())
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

int run_further_answer(const AnswerArguments& arguments) {
  if (arguments.approximate) return run_approximate(arguments, *arguments.approximate);
  if (arguments.by_square) return run_by_square(arguments);
  return run_by_column(arguments);
}

}  // namespace nqueens::cli
