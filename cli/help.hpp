// What the program says about its own commands and options. The man page is made from this text,
// so it follows the layout that help2man reads.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/command.hpp"

namespace nqueens::cli {

// The commands by purpose, the exit statuses, and an example of each command. `in_full` adds each
// command's own help.
std::string program_help(std::string_view program, bool in_full);

// The command's options by purpose, with the common ones first, and its examples.
std::string command_help(std::string_view program, const Command& command);

// The choice that was probably meant by a mistyped word, if one is near enough.
std::optional<std::string> nearest_word(std::string_view typed,
                                        std::span<const std::string> choices);

}  // namespace nqueens::cli
