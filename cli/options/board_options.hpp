// The board that count, list and solve work on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::cli {

// As typed, since what each may be depends on the others.
struct BoardOptions {
  std::optional<std::string> size;
  std::optional<std::string> file;
  std::optional<std::string> queens;
  std::optional<std::string> blocked;
  std::optional<std::string> notation;

  [[nodiscard]] bool is_puzzle() const { return file || queens || blocked; }
  [[nodiscard]] bool is_range() const { return size.value_or("").find("..") != std::string::npos; }
};

// Declares N, --board, --notation, --queens and --blocked.
void add_board(CLI::App& app, BoardOptions& options, const std::string& size_help);

// Declares --notation, and turns its value into the reader's options.
CLI::Option* add_notation(CLI::App& app, std::optional<std::string>& name);
ReadOptions read_options(const std::optional<std::string>& notation, std::optional<int> n);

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
