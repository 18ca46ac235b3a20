#include "cli/terminal/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <map>
#include <random>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

#include "cli/terminal/interrupt.hpp"
#include "nqueens/errors.hpp"
#include "text/escape.hpp"

namespace nqueens::cli {
namespace {

struct ClaimedInput {
  std::string name;
  dev_t device;
  ino_t inode;
};

std::vector<ClaimedInput> claimed_inputs;
std::map<std::string, std::string> claimed_outputs;  // the path that each option names

// A file with one of these endings is expected to have that format. Other endings, such as .txt,
// .out or none, suit any format.
constexpr std::string_view endings_that_promise =
    " 7z avif bmp bz2 ckpt csv doc docx eps gif gz heic htm html ico jpeg jpg json jsonl md ndjson"
    " npy npz ods odt parquet pdf png pptx ps rtf svg svgz tar tex tgz tif tiff toml tsv webp xls"
    " xlsx xml xz yaml yml zip zst ";

// Pairs of one of our formats and another ending that suits it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> other_true_endings{{
    {"ckpt", "json"},
    {"ckpt", "jsonl"},
    {"ckpt", "ndjson"},
    {"html", "htm"},
    {"jsonl", "ndjson"},
    {"svg", "xml"},
}};

// In lower case, without the dot.
std::string ending_of(const std::string& path) {
  std::string ending = std::filesystem::path(path).extension().string().erase(0, 1);
  for (char& letter : ending) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return ending;
}

// Neither file need exist yet.
bool is_same_file(const std::string& path, const std::string& other) {
  std::error_code ignored;
  const auto in_full = [&](const std::string& name) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
  };
  return (!in_full(path).empty() && in_full(path) == in_full(other)) ||
         std::filesystem::equivalent(path, other, ignored);
}

// This is looser than the checkpoint reader on purpose. A file that is damaged, of a later format
// or saved as UTF-16 still holds work.
bool looks_like_a_checkpoint(const std::string& path) {
  std::string start(std::size_t{1} << 16, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  std::erase(start, '\0');
  return start.find(R"("nqueens-checkpoint")") != std::string::npos ||
         start.find(R"("busy_us")") != std::string::npos;
}

// Throws std::invalid_argument if the file is a checkpoint or an input of this command.
void require_replaceable(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
  for (const ClaimedInput& input : claimed_inputs) {
    if (input.device != status.st_dev || input.inode != status.st_ino) continue;
    throw std::invalid_argument(fmt::format(
        "writing to '{}' would overwrite this command's own input ({}): use another name", path,
        input.name));
  }
  if (!looks_like_a_checkpoint(path)) return;
  throw std::invalid_argument(fmt::format(
      "'{}' is a checkpoint, and writing to it would destroy its work: use another name", path));
}

// The file that a draft should replace. Symbolic links are followed, so that a link stays a link.
// There is none for what must be written directly: a pipe, a device, or an open descriptor such as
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

void claim_output(std::string_view option, const std::optional<std::string>& path,
                  std::string_view format) {
  if (!path || *path == "-") return;
  require_replaceable(*path);
  require_ending(option, *path, format);
  for (const auto& [other_option, other_path] : claimed_outputs) {
    if (!is_same_file(*path, other_path)) continue;
    throw std::invalid_argument(fmt::format("{} and {} name the same file", other_option, option));
  }
  // Opening it shows that it can be written, but a named pipe would wait for its reader.
  if (std::error_code unknown; !std::filesystem::is_fifo(*path, unknown)) {
    const Output trial(path);
  }
  claimed_outputs.emplace(option, *path);
}

void claim_input(int descriptor, const std::string& name) {
  struct stat status {};
  if (::fstat(descriptor, &status) != 0) return;  // reading it will fail, and say why
  claimed_inputs.push_back({name, status.st_dev, status.st_ino});
  for (const auto& [option, path] : claimed_outputs) require_replaceable(path);
}

void require_ending(std::string_view option, const std::string& path, std::string_view format) {
  const std::string ending = ending_of(path);
  if (ending == format || endings_that_promise.find(' ' + ending + ' ') == std::string::npos)
    return;
  const std::pair<std::string_view, std::string_view> pair(format, ending);
  if (std::ranges::find(other_true_endings, pair) != other_true_endings.end()) return;
  throw std::invalid_argument(
      fmt::format("'{}' ends in .{}, but {} writes another format: end the name in .{}", path,
                  ending, option, format));
}

Output::Output(const std::optional<std::string>& path) {
  if (!path || *path == "-") return;
  name_ = fmt::format("'{}'", *path);
  require_replaceable(*path);
  if (const auto target = file_to_replace(*path)) {
    target_ = *target;
    open_draft();
  } else {
    const WaitingForReader waiting;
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

void Output::open_draft() {
  struct stat old {};
  const bool replaces = ::stat(target_.c_str(), &old) == 0;
  if (replaces && ::access(target_.c_str(), W_OK) != 0) fail();  // rename() ignores read-only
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
  std::optional<WaitingForReader> waiting;
  if (draft_.empty()) waiting.emplace();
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

bool would_replace(const std::string& path) {
  std::error_code absent;
  return path != "-" && file_to_replace(path) && std::filesystem::exists(path, absent);
}

void write_file(const std::string& path, std::string_view text) {
  Output output(path);
  output.write(text);
  output.close();
}

void print(std::string_view text) { Output().write(terminal_text(text)); }

void print_json(const Json& value) { print(json_line(value)); }

void say(std::string_view message) {
  std::fputs(fmt::format("nqueens: {}\n", terminal_text(message)).c_str(), stderr);
}

}  // namespace nqueens::cli
