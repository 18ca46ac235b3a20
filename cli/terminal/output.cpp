#include "cli/terminal/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <system_error>
#include <utility>

#include "cli/terminal/output_files.hpp"
#include "cli/terminal/process.hpp"
#include "nqueens/errors.hpp"
#include "text/escape.hpp"

namespace nqueens::cli {
namespace {

// The file that a draft should replace, at the end of any links, so that a link stays a link.
// Nothing for what must be written directly: a pipe, a device, or an open descriptor such as
// /dev/stdout, even if that leads to a file.
std::optional<std::filesystem::path> file_to_replace(std::filesystem::path path) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type != fs::file_type::regular && type != fs::file_type::not_found) return std::nullopt;
  if (!path.has_filename()) return std::nullopt;  // open() will refuse it
  for (;;) {
    const fs::path folder = fs::canonical(fs::absolute(path, error).parent_path(), error);
    if (folder == "/dev/fd" || folder.string().starts_with("/proc/")) return std::nullopt;
    const fs::path next = fs::read_symlink(path, error);
    if (error) return path;
    path = folder / next;
  }
}

}  // namespace

Output::Output(const std::optional<std::string>& path) {
  if (!path || *path == "-") return;
  name_ = fmt::format("'{}'", *path);
  require_replaceable(*path);
  if (const auto target = file_to_replace(*path)) {
    target_ = *target;
    open_draft();
  } else {
    descriptor_ = ::open(path->c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) fail();
  }
  owned_ = true;
}

Output::~Output() {
  if (owned_) ::close(descriptor_);
  if (draft_.empty()) return;
  ::unlink(draft_.c_str());
  remove_at_sudden_end({});
}

void Output::require_writable(const std::string& path) {
  if (std::error_code ignored; !std::filesystem::is_fifo(path, ignored)) {
    const Output trial(path);
  }
}

void Output::open_draft() {
  struct stat old {};
  const bool replaces = ::stat(target_.c_str(), &old) == 0;
  if (replaces && ::access(target_.c_str(), W_OK) != 0) fail();  // renaming would not ask
  draft_ = target_.parent_path() / fmt::format("nqueens-draft-{:08x}", std::random_device()());
  remove_at_sudden_end(draft_.string());
  descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
  if (!replaces) return;
  // Only root may give a file away, and some file systems have no owners or permissions.
  [[maybe_unused]] const int refused = ::fchown(descriptor_, old.st_uid, old.st_gid);
  ::fchmod(descriptor_, old.st_mode & 0777);
}

void Output::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor_, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EPIPE) {
      throw ReaderGone();
    } else if (errno == EAGAIN) {  // the parent made the pipe non-blocking
      pollfd writable{descriptor_, POLLOUT, 0};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void Output::close() {
  if (!owned_) return;
  // Without the sync, a power cut could leave an empty file in the old one's place.
  const bool replaces = !draft_.empty() && ::access(target_.c_str(), F_OK) == 0;
  if (replaces && ::fsync(descriptor_) != 0 && errno != EINVAL) fail();
  owned_ = false;
  if (::close(descriptor_) != 0) fail();  // some file systems report a failed write only here
  if (draft_.empty()) return;
  require_replaceable(target_.string());  // a count may have taken the name in the meantime
  if (::rename(draft_.c_str(), target_.c_str()) != 0) fail();
}

void Output::close_unfinished() {
  if (draft_.empty() || ::access(target_.c_str(), F_OK) != 0) close();
}

void Output::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw ResourceError(fmt::format("cannot write to {}: {}", name_, cause));
}

void write_file(const std::string& path, std::string_view text) {
  Output output(path);
  output.write(text);
  output.close();
}

void print(std::string_view text) { Output().write(terminal_text(text)); }

void say(std::string_view message) {
  std::fputs(fmt::format("nqueens: {}\n", terminal_text(message)).c_str(), stderr);
}

bool can_redraw_messages() {
  const char* const terminal = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace nqueens::cli
