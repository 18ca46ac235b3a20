#include "cli/counting/own_counts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "cli/terminal/calendar.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/long_counts.hpp"
#include "nqueens/units.hpp"

namespace nqueens::cli {
namespace {

namespace fs = std::filesystem;

double duration_from_environment(const char* name, double usual) {
  const char* const text = std::getenv(name);
  return text == nullptr || *text == '\0' ? usual : parse_duration(text, name);
}

// The XDG specification says to pass over a relative path.
fs::path folder_from_environment(const char* name) {
  const char* const text = std::getenv(name);
  return text != nullptr && *text == '/' ? text : "";
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

fs::file_time_type last_written(const fs::path& job) {
  std::error_code gone;
  fs::file_time_type time = fs::last_write_time(job, gone);
  for (const fs::path& file : entries_of(job))
    time = std::max(time, fs::last_write_time(file, gone));
  return time;
}

// This is FNV-1a, because std::hash may differ from one build to the next.
std::uint64_t lasting_hash(const std::string& text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash;
}

}  // namespace

std::string SavedJob::name() const {
  std::string name;
  for (const std::string& word : question) {
    // "--unique" gives "unique", and "--engine=dfs" gives "dfs".
    const std::size_t equals = word.find('=');
    const std::size_t start =
        equals != std::string::npos ? equals + 1 : word.find_first_not_of('-');
    name += (name.empty() ? "q" : "-") + word.substr(start);
  }
  if (inputs.empty()) return name;
  return fmt::format("{}-{:016x}", name, lasting_hash(fmt::format("{}", fmt::join(inputs, " "))));
}

std::string SavedJob::text() const {
  return json_line({{"question", question}, {"inputs", inputs}, {"extras", extras}});
}

SavedJob SavedJob::read(const fs::path& folder) {
  const fs::path path = folder / Autosave::job_file_name;
  try {
    std::ifstream file(path);
    const Json object = Json::parse(file);
    const auto words = [&](const char* key) {
      return object.at(key).get<std::vector<std::string>>();
    };
    return {words("question"), words("inputs"), words("extras")};
  } catch (const Json::exception&) {
    throw std::invalid_argument(fmt::format(
        "'{}' is damaged: the command that began this count will still resume it", path.string()));
  }
}

double seconds_before_saving() { return duration_from_environment("NQUEENS_SAVE_AFTER", 20); }

fs::path own_folder() {
  const fs::path state = folder_from_environment("XDG_STATE_HOME");
  if (!state.empty()) return state / "nqueens";
  const fs::path home = folder_from_environment("HOME");
  return home.empty() ? home : home / ".local/state/nqueens";
}

std::vector<fs::path> own_jobs() {
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  for (const fs::path& entry : entries_of(own_folder())) {
    if (entry.extension() == ".ckpt" || is_job_folder(entry)) {
      dated.emplace_back(last_written(entry), entry);
    }
  }
  std::sort(dated.begin(), dated.end(), std::greater());
  std::vector<fs::path> jobs;
  jobs.reserve(dated.size());
  for (const auto& each : dated) jobs.push_back(each.second);
  return jobs;
}

bool is_own_job(const fs::path& path) {
  std::error_code absent;
  return fs::equivalent(fs::absolute(path, absent).parent_path(), own_folder(), absent);
}

bool is_job_folder(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path / Autosave::job_file_name, absent);
}

bool is_running(const fs::path& job) {
  return checkpoint_is_in_use(is_job_folder(job) ? job / Autosave::job_file_name : job);
}

std::vector<fs::path> checkpoints_in(const fs::path& job_folder) {
  std::vector<fs::path> files = entries_of(job_folder);
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".ckpt"; });
  return files;
}

bool is_finished_checkpoint(const fs::path& checkpoint) {
  if (std::error_code absent; !fs::is_regular_file(checkpoint, absent)) return false;
  try {
    const CheckpointStatus status = checkpoint_status({checkpoint});
    return status.tasks_done == status.tasks && !status.files[0].running;
  } catch (const std::invalid_argument&) {
    return false;  // a count will mend the file, or set it aside
  }
}

void retire_job(const fs::path& job, double seconds) {
  if (seconds > duration_from_environment("NQUEENS_KEEP_AFTER", 600)) {
    keep_as_evidence(job);
    return;
  }
  std::error_code error;
  fs::remove_all(job, error);
  if (error) say(fmt::format("cannot remove '{}': {}", job.string(), error.message()));
}

std::optional<fs::path> keep_as_evidence(const fs::path& job) {
  const fs::path folder = job.parent_path() / "finished";
  const std::string date = format_local_time(std::time(nullptr)).substr(0, 10);
  std::error_code error;
  fs::path kept = folder / fmt::format("{}-{}", date, job.filename().string());
  for (int number = 2; fs::exists(kept, error); ++number) {
    kept = folder / fmt::format("{}-{}-{}", date, number, job.filename().string());
  }
  fs::create_directory(folder, error);
  if (!error) fs::rename(job, kept, error);
  say(error ? fmt::format("cannot move '{}' to '{}': {}", job.string(), folder.string(),
                          error.message())
            : fmt::format("the records of the finished count are kept in '{}'", kept.string()));
  return error ? std::nullopt : std::optional(kept);
}

}  // namespace nqueens::cli
