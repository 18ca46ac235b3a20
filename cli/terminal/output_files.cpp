#include "cli/terminal/output_files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

#include "cli/terminal/output.hpp"

namespace nqueens::cli {
namespace {

struct ClaimedInput {
  std::string name;
  dev_t device;
  ino_t inode;
};

struct ClaimedOutput {
  std::string option;
  std::string path;
};

std::vector<ClaimedInput> claimed_inputs;
std::vector<ClaimedOutput> claimed_outputs;

// Other endings, such as .txt, .out or none, promise nothing.
constexpr std::string_view endings_that_promise =
    " 7z avif bmp bz2 ckpt csv doc docx eps gif gz heic htm html ico jpeg jpg json jsonl md ndjson"
    " npy npz ods odt parquet pdf png pptx ps rtf svg svgz tar tex tgz tif tiff toml tsv webp xls"
    " xlsx xml xz yaml yml zip zst ";

// Each format, with another ending that is true of it.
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

}  // namespace

void claim_output(std::string_view option, const std::optional<std::string>& path,
                  std::string_view format) {
  if (!path || *path == "-") return;
  require_replaceable(*path);
  require_ending(option, *path, format);
  for (const ClaimedOutput& other : claimed_outputs) {
    if (!is_same_file(*path, other.path)) continue;
    throw std::invalid_argument(fmt::format("{} and {} name the same file", other.option, option));
  }
  Output::require_writable(*path);
  claimed_outputs.push_back({std::string(option), *path});
}

void claim_input(int descriptor, const std::string& name) {
  struct stat status {};
  if (::fstat(descriptor, &status) != 0) return;  // reading it will fail, and say why
  claimed_inputs.push_back({name, status.st_dev, status.st_ino});
  for (const ClaimedOutput& output : claimed_outputs) require_replaceable(output.path);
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

}  // namespace nqueens::cli
