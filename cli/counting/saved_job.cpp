#include "cli/counting/saved_job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <stdexcept>

#include "cli/terminal/json.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::cli {
namespace {

using SquareList = std::vector<std::array<int, 2>>;

// Sorted, so that the order in which a puzzle was typed does not change its name.
SquareList sorted_pairs(const std::vector<Square>& squares) {
  SquareList pairs;
  pairs.reserve(squares.size());
  for (const Square square : squares) pairs.push_back({square.row, square.column});
  std::ranges::sort(pairs);
  return pairs;
}

// A large grid may have a hundred million blocked squares, but only those in its empty rows, or
// under a queen, can change a count. A small board keeps them all, for its heat map.
std::vector<Square> blocks_that_matter(const Board& board) {
  const int n = board.size();
  std::vector<Square> blocked;
  std::vector<bool> is_skipped(n);
  if (n > max_count_size) {
    for (const Square queen : board.queens()) {
      is_skipped[queen.row] = true;
      if (board.is_blocked(queen)) blocked.push_back(queen);
    }
  }
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n && !is_skipped[row]; ++column) {
      if (board.is_blocked({row, column})) blocked.push_back({row, column});
    }
  }
  return blocked;
}

Json puzzle_as_json(const Board& board) {
  return {{"n", board.size()},
          {"queens", sorted_pairs(board.queens())},
          {"blocked", sorted_pairs(blocks_that_matter(board))}};
}

Board puzzle_from_json(const Json& puzzle) {
  Board board(puzzle.at("n").get<int>());
  const auto squares = [&](const char* key) { return puzzle.at(key).get<SquareList>(); };
  for (const auto& [row, column] : squares("queens")) board.place({row, column});
  for (const auto& [row, column] : squares("blocked")) board.block({row, column});
  return board;
}

// FNV-1a. std::hash may differ from one build to the next.
std::uint64_t lasting_hash(const std::string& text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash;
}

}  // namespace

std::string name_of(const SavedJob& job) {
  std::string name;
  for (const std::string& word : job.question) {
    // Of --symmetry=half-turn, the value says enough.
    const std::size_t equals = word.find('=');
    const std::size_t start =
        equals != std::string::npos ? equals + 1 : word.find_first_not_of('-');
    name += (name.empty() ? "q" : "-") + word.substr(start);
  }
  if (job.puzzle) name += fmt::format("-{:016x}", lasting_hash(puzzle_as_json(*job.puzzle).dump()));
  return name;
}

std::string to_text(const SavedJob& job) {
  Json object{{"question", job.question}, {"manner", job.manner}};
  if (job.puzzle) object["puzzle"] = puzzle_as_json(*job.puzzle);
  return json_line(object);
}

SavedJob read_saved_job(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / Autosave::job_file_name;
  try {
    std::ifstream file(path);
    const Json object = Json::parse(file);
    SavedJob job{object.at("question").get<std::vector<std::string>>(),
                 object.at("manner").get<std::vector<std::string>>()};
    if (object.contains("puzzle")) job.puzzle = puzzle_from_json(object.at("puzzle"));
    return job;
  } catch (const Json::exception&) {
    throw std::invalid_argument(fmt::format(
        "'{}' is damaged: the command that began this count will still resume it", path.string()));
  }
}

}  // namespace nqueens::cli
