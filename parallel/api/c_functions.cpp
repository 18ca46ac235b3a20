// The functions of <nqueens/nqueens.h> and <nqueens/answers.h>.
#include <algorithm>
#include <cstdlib>
#include <new>

#include "core/problem.hpp"
#include "nqueens/answers.h"
#include "parallel/api/c_boundary.hpp"

using namespace nqueens;
using namespace nqueens::c_api;

namespace {

Visitor visitor_for(nq_visitor visit, void* user_data) {
  required(visit, "visit");
  return [=](const Solution& solution) {
    return visit(solution.data(), static_cast<int>(solution.size()), user_data) != 0;
  };
}

template <class Find>
void copy_solution(int n, int* columns, const Find& find) {
  if (n > 0) required(columns, "columns");
  const std::optional<Solution> solution = find();
  if (!solution) throw NoResult(NQ_NO_SOLUTION, "the board has no solution");
  std::ranges::copy(*solution, columns);
}

// `find` is called only if the board is not null.
template <class Find>
nq_status store_solution(const nq_board* board, int* columns, const Find& find) {
  return guarded([&] { copy_solution(required(board, "board").size(), columns, find); });
}

void append_rows(const Solution& solution, std::string& text) {
  for (const int column : solution) {
    text.append(column, '.').append(1, 'Q').append(solution.size() - 1 - column, '.') += '\0';
  }
}

char* copy_for_caller(const std::string& text) {
  auto* copy = static_cast<char*>(std::malloc(text.size() + 1));
  if (copy == nullptr) throw std::bad_alloc();
  std::copy_n(text.c_str(), text.size() + 1, copy);
  return copy;
}

}  // namespace

const char* nq_version() { return version(); }

nq_status nq_uint128_to_string(nq_uint128 value, char* text, size_t size) {
  return guarded([&] {
    required(text, "text");
    const std::string digits = to_string(from_c(value));
    if (digits.size() >= size) {
      throw std::invalid_argument("the text needs " + std::to_string(digits.size() + 1) + " bytes");
    }
    std::copy_n(digits.c_str(), digits.size() + 1, text);
  });
}

nq_status nq_stop_create(nq_stop** stop) {
  return store(stop, "stop", [] { return new nq_stop; });
}

void nq_stop_request(nq_stop* stop) {
  // This uses a copy, because the call that it ends may destroy the original before we return.
  if (stop != nullptr) std::stop_source(*stop).request_stop();
}

void nq_stop_destroy(nq_stop* stop) { delete stop; }

// Puzzles

nq_status nq_board_create(int n, nq_board** board) {
  return store(board, "board", [&] { return new nq_board{Board(n)}; });
}

nq_status nq_board_block(nq_board* board, int row, int column) {
  return guarded([&] { required(board, "board").block({row, column}); });
}

nq_status nq_board_block_diagonal(nq_board* board, int row, int column, int slope) {
  return guarded([&] {
    const Slope direction =
        enumerator(slope, {Slope::rising, Slope::falling}, "slope must be NQ_RISING or NQ_FALLING");
    required(board, "board").block_diagonal({row, column}, direction);
  });
}

nq_status nq_board_place(nq_board* board, int row, int column) {
  return guarded([&] { required(board, "board").place({row, column}); });
}

void nq_board_destroy(nq_board* board) { delete board; }

// Counting

nq_status nq_count(int n, const nq_options* options, nq_uint128* total) {
  return store(total, "total", [&] { return to_c(count(n, options_from(options))); });
}

nq_status nq_count_classes(int n, const nq_options* options, nq_uint128* total) {
  return store(total, "total", [&] { return to_c(count_classes(n, options_from(options))); });
}

nq_status nq_board_count(const nq_board* board, const nq_options* options, nq_uint128* total) {
  return store(total, "total",
               [&] { return to_c(count(required(board, "board"), options_from(options))); });
}

nq_status nq_count_symmetric(int n, int turn, const nq_options* options, nq_uint128* total) {
  return store(total, "total", [&] {
    const Turn symmetry = enumerator(turn, {Turn::half, Turn::quarter},
                                     "turn must be NQ_HALF_TURN or NQ_QUARTER_TURN");
    return to_c(count_symmetric(n, symmetry, options_from(options)));
  });
}

nq_status nq_board_count_by_column(const nq_board* board, const nq_options* options,
                                   nq_uint128* totals) {
  return guarded([&] {
    if (required(board, "board").size() > 0) required(totals, "totals");
    std::ranges::transform(count_by_column(*board, options_from(options)), totals, to_c);
  });
}

nq_status nq_approximate_count(int n, double seconds, uint64_t seed, uint64_t replicas,
                               const nq_options* options, nq_approximation* result) {
  return store(result, "result", [&] {
    const auto found = approximate_count(n, {seconds, seed, replicas}, options_from(options));
    return nq_approximation{found.log10, found.log10_low, found.log10_high, found.replicas};
  });
}

// Listing

nq_status nq_for_each_solution(int n, const nq_options* options, nq_visitor visit,
                               void* user_data) {
  return guarded(
      [&] { for_each_solution(n, visitor_for(visit, user_data), options_from(options)); });
}

nq_status nq_for_each_class(int n, const nq_options* options, nq_visitor visit, void* user_data) {
  return guarded([&] { for_each_class(n, visitor_for(visit, user_data), options_from(options)); });
}

nq_status nq_board_for_each_solution(const nq_board* board, const nq_options* options,
                                     nq_visitor visit, void* user_data) {
  return nq_board_for_each_solution_from(board, to_c(0), options, visit, user_data);
}

nq_status nq_board_for_each_solution_from(const nq_board* board, nq_uint128 skip,
                                          const nq_options* options, nq_visitor visit,
                                          void* user_data) {
  return guarded([&] {
    for_each_solution_from(required(board, "board"), from_c(skip), visitor_for(visit, user_data),
                           options_from(options));
  });
}

nq_status nq_solve_n_queens(int n, const nq_options* options, char** rows, size_t* boards) {
  return guarded([&] {
    required(rows, "rows");
    required(boards, "boards");
    const std::size_t size = Problem::plain(n).n;
    const std::size_t bytes_each = size * (size + 1);
    if (!fits_in_memory(Board(n), {}, 2 * bytes_each)) {  // the text and its copy for the caller
      throw ResourceError("the boards of n = " + std::to_string(n) +
                          " do not fit in memory: nq_for_each_solution gives them one at a time");
    }
    std::string text;
    text.reserve(bytes_each * solutions_to_expect(n));
    const auto keep = [&](const Solution& solution) { append_rows(solution, text); };
    const std::uint64_t found = for_each_solution(n, keep, options_from(options));
    *rows = copy_for_caller(text);
    *boards = found;
  });
}

void nq_free(void* memory) { std::free(memory); }

// One solution

nq_status nq_find_solution(int n, int* columns) {
  return guarded([&] { copy_solution(n, columns, [&] { return find_solution(n); }); });
}

nq_status nq_random_solution(int n, uint64_t seed, const nq_options* options, int* columns) {
  return guarded([&] {
    copy_solution(n, columns, [&] { return random_solution(n, seed, options_from(options).stop); });
  });
}

nq_status nq_board_find_solution(const nq_board* board, const nq_options* options, int* columns) {
  return store_solution(board, columns,
                        [&] { return find_solution(*board, options_from(options).stop); });
}

nq_status nq_board_complete(const nq_board* board, const uint64_t* seed, const nq_options* options,
                            int* columns) {
  return store_solution(board, columns, [&] {
    const auto given = seed != nullptr ? std::optional(*seed) : std::nullopt;
    return complete_board(*board, given, options_from(options));
  });
}

nq_status nq_board_uniform_solution(const nq_board* board, uint64_t seed, const nq_options* options,
                                    int* columns) {
  return store_solution(board, columns,
                        [&] { return uniform_solution(*board, seed, options_from(options)); });
}

nq_status nq_board_solution_at(const nq_board* board, nq_uint128 index, const nq_options* options,
                               int* columns) {
  return store_solution(board, columns, [&] {
    if (auto found = solution_at(*board, from_c(index), options_from(options))) return found;
    throw NoResult(NQ_NO_SOLUTION,
                   "the board has no solution of index " + to_string(from_c(index)));
  });
}

nq_status nq_validate(int n, const int* columns, int attacking_rows[2]) {
  return guarded([&] {
    if (n < 0) throw std::invalid_argument("n must be 0 or more, not " + std::to_string(n));
    if (n > 0) required(columns, "columns");
    const auto attack = find_attack({columns, static_cast<std::size_t>(n)});
    if (!attack) return;
    if (attacking_rows != nullptr) {
      attacking_rows[0] = attack->first.row;
      attacking_rows[1] = attack->second.row;
    }
    throw NoResult(NQ_NO_SOLUTION, "the queens in rows " + std::to_string(attack->first.row) +
                                       " and " + std::to_string(attack->second.row) +
                                       " attack each other");
  });
}
