// The board that count, list and solve work on, and how the last two write their solutions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::cli {

// These are kept as they were typed, because they can be checked only together: a square must lie
// on a board of that size, and the limit on the size depends on whether there is a puzzle.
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

// Refuses a size above `largest`. Says so if the fixed queens alone rule out every solution.
Board read_board(const BoardOptions& options, int largest);

// As read_board, with the limits for counting and listing.
Board read_countable_board(const BoardOptions& options);

struct OutputOptions {
  std::optional<std::string> format;
  bool one_based = false;
  std::optional<std::string> path;
};

// Declares --format, --one-based and -o.
void add_board_output(CLI::App& app, OutputOptions& options);

// Checks that boards of size n can be written in the format and to the file (see claim_output).
// Returns the format, or nothing for svg.
std::optional<TextFormat> prepare_board_output(const OutputOptions& options, int n);

}  // namespace nqueens::cli
