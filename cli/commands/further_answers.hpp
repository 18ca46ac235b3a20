// What `count` can print in place of the exact total. nqueens-mpi has none of these.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/counting/count_command.hpp"

namespace nqueens::cli {

struct AnswerArguments {
  CountArguments count;
  bool by_column = false;
  bool by_square = false;
  std::optional<std::string> heat_map;     // the file that --svg names
  std::optional<std::string> approximate;  // the duration as typed, or empty for the default
  std::optional<std::uint64_t> seed;

  [[nodiscard]] bool wants_total() const { return !by_column && !by_square && !approximate; }
};

// With all that declare_count declares.
void declare_answers(CLI::App& app, AnswerArguments& arguments);

// For arguments that do not want the total.
int run_further_answer(const AnswerArguments& arguments);

// Runs `count`, whichever answer is asked for. It is in count.cpp.
int run_answer(const AnswerArguments& arguments);

}  // namespace nqueens::cli
