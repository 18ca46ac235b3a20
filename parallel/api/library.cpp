#include <stdexcept>

#include "core/engines.hpp"
#include "nqueens/answers.hpp"
#include "nqueens/nqueens.hpp"
#include "parallel/answers/finer_counts.hpp"
#include "parallel/answers/listing.hpp"
#include "parallel/api/room.hpp"
#include "parallel/api/settings.hpp"
#include "parallel/count/counting.hpp"

namespace nqueens {
namespace {

CountSettings settings_from(const Options& options) {
  engine_name(options.engine);  // refuses a value that names no engine
  CountSettings settings{.engine = options.engine,
                         .threads = options.threads,
                         .memory = options.memory,
                         .checkpoint = options.checkpoint,
                         .stop = options.stop};
  if (options.progress) {
    settings.progress = [&options](const CountProgress& now) {
      // The later stages are short beside the count, and would send the fraction back to 0.
      if (now.stage == "counting") options.progress({now.fraction, now.seconds, now.seconds_left});
    };
  }
  if (options.notice) settings.notice = std::cref(options.notice);
  settings.simd = choose_simd("auto", settings.notice);
  return settings;
}

Count total(const Problem& problem, bool unique, const Options& options) {
  CountSettings settings = settings_from(options);
  settings.unique = unique;
  const CountOutcome outcome = run_count(problem, settings);
  if (!outcome.complete) throw Cancelled();
  return outcome.sum;
}

[[noreturn]] void refuse_exact_count(int n) {
  throw std::invalid_argument(
      "n must be from 0 to " + std::to_string(max_count_size) + " for an exact count, not " +
      std::to_string(n) +
      ": approximate_count gives an estimate up to n = " + std::to_string(max_approximate_size));
}

std::uint64_t visit_all(const Problem& problem, bool unique, const Visitor& visit,
                        const ListOptions& options) {
  if (!visit) throw std::invalid_argument("the visitor must not be empty");
  std::uint64_t visited = 0;
  Solution solution;
  const auto consume = [&](const dfs::Batch& batch, const std::string& /*encoded*/) {
    for (std::size_t i = 0; i < batch.size; ++i) {
      throw_if_stopped(options.stop);
      solution.assign(batch[i].begin(), batch[i].end());
      ++visited;
      if (!visit(solution)) return false;
    }
    return true;
  };
  list_in_order(problem, {.unique = unique, .threads = options.threads, .stop = options.stop}, {},
                consume);
  return visited;
}

// With malloc's header and rounding. A short row is stored inside its string.
std::uint64_t bytes_of_drawn_board(int n) {
  const auto on_heap = [](std::uint64_t bytes) { return (bytes + 8 + 15) / 16 * 16; };
  const std::uint64_t rows = n;
  const std::uint64_t row_text = rows > std::string().capacity() ? on_heap(rows + 1) : 0;
  return sizeof(std::vector<std::string>) + on_heap(rows * sizeof(std::string)) + rows * row_text;
}

std::vector<std::string> drawn(const Solution& solution) {
  std::vector<std::string> rows(solution.size(), std::string(solution.size(), '.'));
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row][solution[row]] = 'Q';
  return rows;
}

}  // namespace

Count count(int n, const Options& options) {
  if (n > max_count_size) refuse_exact_count(n);
  return total(Problem::plain(n), false, options);
}

Count count(const Board& board, const Options& options) {
  if (board.is_plain()) return count(board.size(), options);
  if (board.size() > max_count_size) return count_large_board(board, options);
  return total(Problem::from(board), false, options);
}

Count count_classes(int n, const Options& options) {
  return total(Problem::plain(n), true, options);
}

std::uint64_t for_each_solution(int n, const Visitor& visit, const ListOptions& options) {
  return visit_all(Problem::plain(n), false, visit, options);
}

std::uint64_t for_each_solution(const Board& board, const Visitor& visit,
                                const ListOptions& options) {
  if (board.size() > max_count_size) {
    return for_each_solution_from(board, 0, visit,
                                  {.threads = options.threads, .stop = options.stop});
  }
  return visit_all(Problem::from(board), false, visit, options);
}

std::uint64_t for_each_class(int n, const Visitor& visit, const ListOptions& options) {
  return visit_all(Problem::plain(n), true, visit, options);
}

std::vector<std::vector<std::string>> solve_n_queens(int n) { return solve_n_queens(n, {}); }

std::vector<std::vector<std::string>> solve_n_queens(int n, const ListOptions& options) {
  const Problem problem = Problem::plain(n);
  std::vector<std::vector<std::string>> boards;
  boards.reserve(require_room_for_boards(n, bytes_of_drawn_board(n), "for_each_solution"));
  const auto keep = [&](const Solution& solution) {
    boards.push_back(drawn(solution));
    return true;
  };
  visit_all(problem, false, keep, options);
  return boards;
}

const char* version() noexcept { return NQUEENS_LIBRARY_VERSION; }

}  // namespace nqueens
