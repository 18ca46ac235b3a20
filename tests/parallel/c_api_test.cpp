// tests/consumers/ compiles the header as C.
#include <doctest/doctest.h>
#include <nqueens/nqueens.h>

#include <array>
#include <future>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "tests/support/scratch_folder.hpp"

namespace {

using KeptSolutions = std::vector<std::vector<int>>;

int keep_three(const int* columns, int n, void* user_data) {
  auto& kept = *static_cast<KeptSolutions*>(user_data);
  kept.emplace_back(columns, columns + n);
  return kept.size() < 3 ? 1 : 0;
}

bool error_mentions(const char* text) {
  return std::string(nq_last_error()).find(text) != std::string::npos;
}

}  // namespace

TEST_CASE("C: counts, with and without options") {
  nq_uint128 total{7, 7};
  CHECK(nq_count(8, nullptr, &total) == NQ_OK);
  CHECK((total.lo == 92 && total.hi == 0));
  for (const int engine : {NQ_ENGINE_AUTO, NQ_ENGINE_DFS, NQ_ENGINE_JOIN}) {
    nq_options options = NQ_OPTIONS_INIT;
    options.engine = engine;
    CHECK(nq_count_classes(10, &options, &total) == NQ_OK);
    CHECK(total.lo == 92);
  }
}

TEST_CASE("C: totals print in full, or not at all") {
  std::array<char, NQ_UINT128_TEXT_SIZE> text{};
  CHECK(nq_uint128_to_string({UINT64_MAX, UINT64_MAX}, text.data(), text.size()) == NQ_OK);
  CHECK(std::string(text.data()) == "340282366920938463463374607431768211455");
  CHECK(nq_uint128_to_string({.lo = 0, .hi = 1}, text.data(), 21) == NQ_OK);
  CHECK(nq_uint128_to_string({.lo = 92, .hi = 0}, text.data(), 2) == NQ_INVALID_ARGUMENT);
  CHECK(std::string(text.data()) == "18446744073709551616");
}

TEST_CASE("C: each status has its own message") {
  std::set<std::string> messages;
  for (nq_status status = -1; status <= NQ_GAVE_UP; ++status) {
    messages.insert(nq_status_message(status));
  }
  CHECK(messages.size() == 10);
}

TEST_CASE("C: a failure names its cause to its own thread, and writes no result") {
  nq_uint128 total{7, 7};
  CHECK(nq_count(-5, nullptr, &total) == NQ_INVALID_ARGUMENT);
  CHECK((total.lo == 7 && total.hi == 7));
  CHECK(std::async(std::launch::async, [&] { return nq_count(8, nullptr, &total); }).get() ==
        NQ_OK);
  CHECK(error_mentions("-5"));
  CHECK(nq_count(8, nullptr, &total) == NQ_OK);
  CHECK(*nq_last_error() == '\0');
}

TEST_CASE("C: null pointers are refused before any work") {
  nq_uint128 total{};
  for (const nq_status status :
       {nq_count(32, nullptr, nullptr), nq_count_classes(32, nullptr, nullptr),
        nq_board_count(nullptr, nullptr, &total), nq_board_create(8, nullptr),
        nq_board_block(nullptr, 0, 0), nq_board_place(nullptr, 0, 0), nq_stop_create(nullptr),
        nq_for_each_solution(8, nullptr, nullptr, nullptr),
        nq_for_each_class(8, nullptr, nullptr, nullptr),
        nq_board_for_each_solution(nullptr, nullptr, keep_three, nullptr),
        nq_solve_n_queens(8, nullptr, nullptr, nullptr), nq_find_solution(8, nullptr),
        nq_random_solution(8, 1, nullptr, nullptr),
        nq_board_find_solution(nullptr, nullptr, nullptr), nq_validate(8, nullptr, nullptr),
        nq_uint128_to_string(total, nullptr, 40)}) {
    CHECK(status == NQ_INVALID_ARGUMENT);
  }
  nq_stop_request(nullptr);
  nq_stop_destroy(nullptr);
  nq_board_destroy(nullptr);
  nq_free(nullptr);
}

TEST_CASE("C: options are checked") {
  nq_options options = NQ_OPTIONS_INIT;
  nq_uint128 total{};
  nq_status expected = NQ_INVALID_ARGUMENT;
  SUBCASE("an unknown vector target") { options.simd = "none"; }
  SUBCASE("an unknown engine") { options.engine = 3; }
  SUBCASE("negative threads") { options.threads = -1; }
  SUBCASE("too little memory") {
    options.memory = 1;
    expected = NQ_RESOURCE_ERROR;
  }
  CHECK(nq_count(8, &options, &total) == expected);
}

TEST_CASE("C: a callback can stop a count, which then gives no total") {
  nq_stop* stop = nullptr;
  REQUIRE(nq_stop_create(&stop) == NQ_OK);
  nq_options options = NQ_OPTIONS_INIT;
  options.stop = stop;
  options.user_data = stop;
  options.progress = [](const nq_progress*, void* data) {
    nq_stop_request(static_cast<nq_stop*>(data));
  };
  nq_uint128 total{7, 7};
  CHECK(nq_count(20, &options, &total) == NQ_CANCELLED);
  CHECK(total.lo == 7);
  KeptSolutions kept;
  CHECK(nq_for_each_solution(8, &options, keep_three, &kept) == NQ_CANCELLED);
  nq_stop_destroy(stop);
}

TEST_CASE("C: a checkpoint's damage goes to the notice callback") {
  const nqueens::test::ScratchFolder folder;
  const std::string path = folder.path() / "10.jsonl";
  std::string notices;
  nq_options options = NQ_OPTIONS_INIT;
  options.checkpoint = path.c_str();
  options.user_data = &notices;
  options.notice = [](const char* text, void* data) { *static_cast<std::string*>(data) += text; };
  nq_uint128 total{};
  CHECK(nq_count(10, &options, &total) == NQ_OK);
  std::ofstream(path, std::ios::app) << "damage\nmore damage\n";
  CHECK(nq_count(10, &options, &total) == NQ_OK);
  CHECK(total.lo == 724);
  CHECK(notices.find(path) != std::string::npos);
}

TEST_CASE("C: no exception crosses the boundary") {
  const nq_visitor visit = [](const int*, int, void*) -> int { throw 1; };
  CHECK(nq_for_each_solution(11, nullptr, visit, nullptr) == NQ_UNEXPECTED_ERROR);
}

TEST_CASE("C: listing is in order and stops early") {
  KeptSolutions kept;
  CHECK(nq_for_each_solution(6, nullptr, keep_three, &kept) == NQ_OK);
  CHECK(kept == KeptSolutions{{1, 3, 5, 0, 2, 4}, {2, 5, 1, 4, 0, 3}, {3, 0, 4, 1, 5, 2}});
  kept.clear();
  CHECK(nq_for_each_class(6, nullptr, keep_three, &kept) == NQ_OK);
  CHECK(kept == KeptSolutions{{1, 3, 5, 0, 2, 4}});
}

TEST_CASE("C: all the boards at once") {
  char* rows = nullptr;
  std::size_t boards = 0;
  CHECK(nq_solve_n_queens(24, nullptr, &rows, &boards) == NQ_RESOURCE_ERROR);
  CHECK(error_mentions("nq_for_each_solution"));
  CHECK(nq_solve_n_queens(-1, nullptr, &rows, &boards) == NQ_INVALID_ARGUMENT);
  REQUIRE(nq_solve_n_queens(4, nullptr, &rows, &boards) == NQ_OK);
  REQUIRE(boards == 2);
  using namespace std::string_literals;
  CHECK(std::string(rows, 40) == ".Q..\0...Q\0Q...\0..Q.\0..Q.\0Q...\0...Q\0.Q..\0"s);
  nq_free(rows);
}

TEST_CASE("C: puzzles") {
  nq_board* board = nullptr;
  CHECK(nq_board_create(1000001, &board) == NQ_INVALID_ARGUMENT);
  REQUIRE(nq_board_create(4, &board) == NQ_OK);
  CHECK(nq_board_place(board, 4, 0) == NQ_INVALID_ARGUMENT);
  CHECK(nq_board_place(board, 0, 2) == NQ_OK);
  nq_uint128 total{};
  CHECK(nq_board_count(board, nullptr, &total) == NQ_OK);
  CHECK(total.lo == 1);
  KeptSolutions kept;
  CHECK(nq_board_for_each_solution(board, nullptr, keep_three, &kept) == NQ_OK);
  std::vector<int> columns(4);
  CHECK(nq_board_find_solution(board, nullptr, columns.data()) == NQ_OK);
  CHECK(columns == std::vector{2, 0, 3, 1});
  CHECK(kept == KeptSolutions{columns});
  CHECK(nq_board_block(board, 1, 0) == NQ_OK);
  CHECK(nq_board_find_solution(board, nullptr, columns.data()) == NQ_NO_SOLUTION);
  nq_board_destroy(board);
}

TEST_CASE("C: finding and validating one solution") {
  std::vector<int> columns(1000);
  CHECK(nq_find_solution(1000, columns.data()) == NQ_OK);
  CHECK(nq_validate(1000, columns.data(), nullptr) == NQ_OK);
  CHECK(nq_random_solution(500, 1, nullptr, columns.data()) == NQ_OK);
  CHECK(nq_validate(500, columns.data(), nullptr) == NQ_OK);
  CHECK(nq_find_solution(3, columns.data()) == NQ_NO_SOLUTION);
  CHECK(nq_find_solution(0, nullptr) == NQ_OK);
  CHECK(nq_validate(-1, columns.data(), nullptr) == NQ_INVALID_ARGUMENT);

  std::array<int, 2> rows{};
  CHECK(nq_validate(4, std::array{1, 3, 2, 0}.data(), rows.data()) == NQ_NO_SOLUTION);
  CHECK(rows == std::array{1, 2});
  CHECK(nq_validate(4, std::array{1, 3, 0, 4}.data(), rows.data()) == NQ_INVALID_ARGUMENT);
}
