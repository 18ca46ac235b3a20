// The files that `bench` and `compare` write beside what they print.
#pragma once

#include <string>
#include <string_view>

namespace nqueens::cli {

// Throws ResourceError. It leaves the file as it was, so that a run that is cut short loses
// nothing.
void require_writable(const std::string& path);

// Whether both name one file, which need not exist yet.
bool is_same_file(const std::string& path, const std::string& other);

// "-" is standard output.
void write_file(const std::string& path, std::string_view text);

}  // namespace nqueens::cli
