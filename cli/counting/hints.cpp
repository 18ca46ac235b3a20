#include "cli/counting/hints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string_view>

#include "cli/command.hpp"
#include "text/escape.hpp"

namespace nqueens::cli {
namespace {

bool needs_no_quotes(unsigned char byte) {
  return std::isalnum(byte) != 0 ||
         std::string_view("-_./:,+@").find(static_cast<char>(byte)) != std::string_view::npos;
}

std::string shell_word(const std::string& word) {
  if (!word.empty() && std::ranges::all_of(word, needs_no_quotes)) return word;
  std::string quoted;
  if (printable(word) == word) {
    for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return "'" + quoted + "'";
  }
  // Control characters cannot be shown, but bash and zsh read them in this form.
  for (const char letter : word) {
    const auto byte = static_cast<unsigned char>(letter);
    quoted += needs_no_quotes(byte) ? std::string(1, letter) : fmt::format("\\x{:02x}", byte);
  }
  return "$'" + quoted + "'";
}

}  // namespace

std::string command_to_copy(const std::vector<std::string>& words) {
  std::string command = shell_word(program_as_called());
  for (const std::string& word : words) command += ' ' + shell_word(word);
  return command;
}

std::string as_argument(const std::filesystem::path& path) {
  return (path.string().starts_with('-') ? "./" : "") + path.string();
}

}  // namespace nqueens::cli
