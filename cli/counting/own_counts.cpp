#include "cli/counting/own_counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <functional>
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

}  // namespace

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

void retire_job(const fs::path& job, double seconds) {
  if (seconds > duration_from_environment("NQUEENS_KEEP_AFTER", 600)) return keep_as_evidence(job);
  std::error_code error;
  fs::remove_all(job, error);
  if (error) say(fmt::format("cannot remove '{}': {}", job.string(), error.message()));
}

void keep_as_evidence(const fs::path& job) {
  const fs::path folder = job.parent_path() / "finished";
  const std::string date = day_of(format_local_time(std::time(nullptr)));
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
}

}  // namespace nqueens::cli
