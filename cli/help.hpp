// What the program says about its own commands and options. The man page is made from this text,
// so it follows the layout that help2man reads.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/command.hpp"

namespace nqueens::cli {

// The commands by purpose, an example of each, and the exit statuses.
std::string program_help(std::string_view program, std::span<const Heading> commands);

// The command's options by purpose, with the common ones first, and its examples.
std::string command_help(std::string_view program, const Heading& heading, const CLI::App& command);

// Help text with its examples as the man page needs them.
std::string with_prompts(const std::string& help);

// The choice that was probably meant by a mistyped word, if one is near enough.
std::optional<std::string> nearest_word(std::string_view typed,
                                        std::span<const std::string> choices);

}  // namespace nqueens::cli
