#include "core/join/table/runs.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <span>

using namespace nqueens::join;

TEST_CASE(
    "each pass keeps its instructions, in runs that share a row and are as long as they can be") {
  std::mt19937 random(1);
  Program program;
  for (const std::uint32_t instructions : {0, 1, 300, 57}) {
    program.passes.push_back({0, 0, 0, instructions, 0});
    for (std::uint32_t i = 0; i < instructions; ++i) {
      program.instructions.push_back(
          static_cast<Instruction>(random() % 50 * 1337 << 16 | random() % 65536));
    }
  }
  program.instructions.resize(program.instructions.size() + instructions_ahead);
  const std::vector<Instruction> before = program.instructions;
  sort_into_runs(program);

  std::size_t first = 0;
  for (const Pass& pass : program.passes) {
    auto left = std::span(program.instructions).subspan(first, pass.instructions);
    CHECK(std::ranges::is_permutation(left, std::span(before).subspan(first, pass.instructions)));
    for (std::size_t length = longest_run; length > 0; --length) {
      const std::size_t runs = length > 1 ? pass.in_runs[length - 2] / length : left.size();
      for (std::size_t run = 0; run < runs; ++run, left = left.subspan(length)) {
        const auto with_row = length == longest_run ? left.first(length) : left;
        CHECK(std::ranges::count(with_row, row_of(left[0]), row_of) == length);
        CHECK(std::ranges::count(left.first(length), row_of(left[0]), row_of) == length);
      }
    }
    first += pass.instructions;
  }
}
