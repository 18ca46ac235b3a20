// Commands for the user to copy. Each must work exactly as it is printed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace nqueens::cli {

// The program as it was called, and then the words, each quoted for the shell if it needs that.
std::string command_to_copy(const std::vector<std::string>& words);

// A path as one of those words, which cannot be taken for an option.
std::string as_argument(const std::filesystem::path& path);

}  // namespace nqueens::cli
