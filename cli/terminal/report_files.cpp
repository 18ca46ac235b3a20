#include "cli/terminal/report_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "cli/terminal/output.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cli {

void require_writable(const std::string& path) {
  const int created = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (created >= 0) {
    ::close(created);
    ::unlink(path.c_str());
    return;
  }
  int cause = errno;
  if (cause == EEXIST) cause = ::access(path.c_str(), W_OK) == 0 ? 0 : errno;
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) cause = EISDIR;
  if (cause == 0) return;
  throw ResourceError(
      fmt::format("cannot write to '{}': {}", path, std::generic_category().message(cause)));
}

bool is_same_file(const std::string& path, const std::string& other) {
  std::error_code ignored;
  const auto in_full = [&](const std::string& name) {
    return std::filesystem::absolute(name, ignored).lexically_normal();
  };
  return in_full(path) == in_full(other) || std::filesystem::equivalent(path, other, ignored);
}

void write_file(const std::string& path, std::string_view text) {
  Output output(path);
  output.write(text);
  output.close();
}

}  // namespace nqueens::cli
