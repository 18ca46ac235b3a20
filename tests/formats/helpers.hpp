// Reading text in the tests, and comparing boards as grids.
#pragma once

#include <doctest/doctest.h>

#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "nqueens/formats.hpp"
#include "tests/support/bytes.hpp"

namespace nqueens::test::formats {

inline std::vector<Solution> boards_in(std::string_view text, std::size_t piece = 1 << 16,
                                       std::optional<Notation> notation = {}) {
  std::vector<Solution> boards;
  read_boards(bytes_of(text, piece),
              [&](const ParsedBoard& board) { boards.push_back(board.columns); },
              {.notation = notation, .name = "f"});
  return boards;
}

inline std::string puzzle_in(std::string_view text, std::optional<int> n = {},
                             std::optional<Notation> notation = {}) {
  std::ostringstream grid;
  grid << parse_board(text, {n, notation, "f"});
  return grid.str();
}

// Whether `check` would say so.
inline bool is_valid(std::string_view text) try {
  bool has_fault = false;
  read_boards(bytes_in(text),
              [&](const ParsedBoard& board) { has_fault = has_fault || board.fault(); });
  return !has_fault;
} catch (const std::invalid_argument&) {
  return false;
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
