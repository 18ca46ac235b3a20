// Each function checks its pointers before it starts any work, and calls its C++ counterpart.
#include <algorithm>
#include <cstdlib>
#include <new>

#include "core/problem.hpp"
#include "parallel/api/c_status.hpp"
#include "parallel/api/c_values.hpp"
#include "parallel/api/room.hpp"

using namespace nqueens;
using namespace nqueens::c_api;

namespace {

void require_columns(int n, const int* columns) {
  if (n > 0) required(columns, "columns");
}

template <class Counter>
nq_status store_total(nq_uint128* total, const Counter& counter) {
  return guarded([&] {
    nq_uint128& result = required(total, "total");
    result = to_c(counter());
  });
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
  return guarded([&] {
    nq_stop*& result = required(stop, "stop");
    result = new nq_stop;
  });
}

void nq_stop_request(nq_stop* stop) {
  // A copy, because the call that this ends may destroy the original before we return.
  if (stop != nullptr) std::stop_source(stop->source).request_stop();
}

void nq_stop_destroy(nq_stop* stop) { delete stop; }

nq_status nq_board_create(int n, nq_board** board) {
  return guarded([&] {
    nq_board*& result = required(board, "board");
    result = new nq_board{Board(n)};
  });
}

nq_status nq_board_block(nq_board* board, int row, int column) {
  return guarded([&] { required(board, "board").board.block({row, column}); });
}

nq_status nq_board_place(nq_board* board, int row, int column) {
  return guarded([&] { required(board, "board").board.place({row, column}); });
}

void nq_board_destroy(nq_board* board) { delete board; }

nq_status nq_count(int n, const nq_options* options, nq_uint128* total) {
  return store_total(total, [&] { return count(n, options_from(options)); });
}

nq_status nq_count_classes(int n, const nq_options* options, nq_uint128* total) {
  return store_total(total, [&] { return count_classes(n, options_from(options)); });
}

nq_status nq_board_count(const nq_board* board, const nq_options* options, nq_uint128* total) {
  return store_total(total,
                     [&] { return count(required(board, "board").board, options_from(options)); });
}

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
  return guarded([&] {
    for_each_solution(required(board, "board").board, visitor_for(visit, user_data),
                      options_from(options));
  });
}

nq_status nq_solve_n_queens(int n, const nq_options* options, char** rows, size_t* boards) {
  return guarded([&] {
    required(rows, "rows");
    required(boards, "boards");
    const std::size_t size = Problem::plain(n).n;
    const std::size_t bytes_each = size * (size + 1);
    std::string text;  // held beside its copy for a moment, so each board counts twice
    text.reserve(bytes_each * require_room_for_boards(n, 2 * bytes_each, "nq_for_each_solution"));
    const auto keep = [&](const Solution& solution) { append_rows(solution, text); };
    const std::uint64_t found = for_each_solution(n, keep, options_from(options));
    *rows = copy_for_caller(text);
    *boards = found;
  });
}

void nq_free(void* memory) { std::free(memory); }

nq_status nq_find_solution(int n, int* columns) {
  return guarded([&] {
    require_columns(n, columns);
    store_solution(find_solution(n), columns);
  });
}

nq_status nq_random_solution(int n, uint64_t seed, const nq_options* options, int* columns) {
  return guarded([&] {
    require_columns(n, columns);
    store_solution(random_solution(n, seed, options_from(options).stop), columns);
  });
}

nq_status nq_board_find_solution(const nq_board* board, const nq_options* options, int* columns) {
  return guarded([&] {
    const Board& puzzle = required(board, "board").board;
    require_columns(puzzle.size(), columns);
    store_solution(find_solution(puzzle, options_from(options).stop), columns);
  });
}

nq_status nq_validate(int n, const int* columns, int attacking_rows[2]) {
  return guarded([&] {
    if (n < 0) throw std::invalid_argument("n must be 0 or more, not " + std::to_string(n));
    require_columns(n, columns);
    const auto attack = find_attack({columns, static_cast<std::size_t>(n)});
    if (!attack) return;
    if (attacking_rows != nullptr) {
      attacking_rows[0] = attack->first.row;
      attacking_rows[1] = attack->second.row;
    }
    throw NoSolution("the queens in rows " + std::to_string(attack->first.row) + " and " +
                     std::to_string(attack->second.row) + " attack each other");
  });
}
