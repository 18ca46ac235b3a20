// Reading text in the tests, and comparing boards as grids.
#pragma once

#include <doctest/doctest.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "formats/read/reader.hpp"
#include "tests/support/bytes.hpp"

namespace nqueens::test::formats {

inline std::vector<Solution> boards_in(std::string_view text, std::size_t piece = 1 << 16) {
  std::vector<Solution> boards;
  read_boards(bytes_of(text, piece), "f",
              [&](const ParsedBoard& board) { boards.push_back(board.columns); });
  return boards;
}

inline std::string grid_of(const Board& board) {
  const int n = board.size();
  std::string grid;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) grid += board.is_blocked({row, column}) ? 'X' : '.';
    grid += '\n';
  }
  for (const auto [row, column] : board.queens()) grid[row * (n + 1) + column] = 'Q';
  return grid;
}

inline std::string puzzle_in(std::string_view text, std::optional<int> n = {}) {
  return grid_of(read_puzzle(bytes_in(text), "f", n));
}

template <class Read>
void check_refusal(const Read& read, const std::string& expected) {
  std::string message = "no refusal";
  try {
    read();
  } catch (const std::invalid_argument& error) {
    message = error.what();
  }
  CAPTURE(message);
  CAPTURE(expected);
  CHECK(message.find(expected) != std::string::npos);
}

inline std::string replace(std::string_view text, char from, std::string_view to) {
  std::string changed;
  for (const char c : text) changed += c == from ? to : std::string_view(&c, 1);
  return changed;
}

inline std::string as_utf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

}  // namespace nqueens::test::formats
