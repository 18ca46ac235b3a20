// What `count` can print in place of the exact total. nqueens-mpi has none of these.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/counting/count_command.hpp"
#include "nqueens/turn.hpp"

namespace nqueens::cli {

struct AnswerArguments {
  CountArguments count;
  bool by_column = false;
  std::optional<Turn> symmetry;
  std::optional<std::string> approximate;  // the duration as typed, or empty for the default
  std::optional<std::uint64_t> seed;

  [[nodiscard]] bool wants_total() const { return !by_column && !symmetry && !approximate; }
};

// With all that declare_count declares.
void declare_answers(CLI::App& app, AnswerArguments& arguments);

int run_further_answer(const AnswerArguments& arguments);

}  // namespace nqueens::cli
