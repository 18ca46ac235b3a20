// What a `count` command was asked for. It names the job's checkpoint. If the job has several
// counts it is also stored beside theirs, so that `resume` can ask the same again.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens::cli {

struct SavedJob {
  std::vector<std::string> question;     // arguments of `count`, such as {"20", "--by-column"}
  std::vector<std::string> manner = {};  // more, which do not change the answer, such as --verify
  std::optional<Board> puzzle = {};      // in full, since its file may be gone by the next run
};

// "q25", "q4..25-unique" or "q20-by-column-3fa2c1d0a1b2c3d4". It is the same in every release.
std::string name_of(const SavedJob& job);

// One line of JSON.
std::string to_text(const SavedJob& job);

// Throws std::invalid_argument if the folder's job file is damaged.
SavedJob read_saved_job(const std::filesystem::path& folder);

}  // namespace nqueens::cli
