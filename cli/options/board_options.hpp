// The board that count, list and solve work on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "nqueens/board.hpp"

namespace nqueens::cli {

// As typed, since what each may be depends on the others.
struct BoardOptions {
  std::optional<std::string> size;
  std::optional<std::string> file;
  std::optional<std::string> queens;

  [[nodiscard]] bool is_puzzle() const { return file || queens; }
  [[nodiscard]] bool is_range() const { return size.value_or("").find("..") != std::string::npos; }
};

// Declares N, --board and --queens.
void add_board(CLI::App& app, BoardOptions& options, const std::string& size_help);

// N alone.
int read_size(const BoardOptions& options, int largest);

// N alone, or each n of a range A..B.
std::vector<int> read_sizes(const BoardOptions& options, int largest);

// As read_board, with the limits on n for counting and listing.
Board read_countable_board(const BoardOptions& options, bool unique = false);

// Refuses a size above `largest`, and `unique` with a board that is not plain. Says so if the fixed
// queens alone rule out every solution.
Board read_board(const BoardOptions& options, int largest, bool unique = false);

}  // namespace nqueens::cli
