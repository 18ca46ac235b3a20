// Where a checkpoint's bytes come from. These use descriptors, not streams: libc++'s streams take a
// read error for the end of the file, and on an SMB share only the descriptor that holds a file's
// lock may read it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <stop_token>
#include <string>

namespace nqueens::checkpoint {

// Fills the start of the buffer and returns how much, or 0 at the end. Throws std::invalid_argument
// on a read error, naming the file and the cause, and Cancelled.
using ByteSource = std::function<std::size_t(std::span<char>)>;

// The path in quotes, for messages.
std::string quoted_name(const std::filesystem::path& path);

// A file, or a pipe.
ByteSource bytes_of_file(const std::filesystem::path& path, const std::stop_token& stop);

// From the descriptor's present position. The caller keeps it open, and closes it.
ByteSource bytes_of_descriptor(int descriptor, std::string name, std::stop_token stop);

ByteSource bytes_of_text(std::string text);

}  // namespace nqueens::checkpoint
