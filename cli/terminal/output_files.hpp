// Which files a command may write to. Output (output.hpp) does the writing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace nqueens::cli {

// Call this for each file that an option names, before the work starts. It changes no file.
//
// `format` is the usual ending of what will be written, such as "svg", "json", "html" or "txt".
// Throws std::invalid_argument if the name's ending promises another format, or if the file is a
// checkpoint, an input of this command, or another of its outputs. Throws ResourceError if the file
// cannot be written. No path, or "-", is standard output, and always passes.
void claim_output(std::string_view option, const std::optional<std::string>& path,
                  std::string_view format);

// Notes that the command reads this open file. Throws std::invalid_argument if it is an output too.
void claim_input(int descriptor, const std::string& name);

// Only the check of the ending, for a checkpoint ("ckpt"), which the library writes.
void require_ending(std::string_view option, const std::string& path, std::string_view format);

// Throws std::invalid_argument if the file is a checkpoint or an input of this command.
void require_replaceable(const std::string& path);

}  // namespace nqueens::cli
