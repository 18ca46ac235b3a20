// Sees to it that a command's work is not lost, and tells the user where the work is.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/counting/count_arguments.hpp"
#include "cli/counting/saved_job.hpp"
#include "cli/options/work.hpp"

namespace nqueens::cli {

class Safekeeping {
 public:
  // Without boards there is no automatic checkpoint.
  // `answer` holds the option that asks for something other than totals, such as "--by-column".
  // `manner` holds those that `resume` must repeat, though they do not change the counts.
  Safekeeping(const CountArguments& arguments, const std::vector<Board>& boards, Work& work,
              const std::vector<std::string>& answer = {},
              const std::vector<std::string>& manner = {});
  Safekeeping(const Safekeeping&) = delete;
  Safekeeping& operator=(const Safekeeping&) = delete;

  // For every count of the job. They refer to this object.
  [[nodiscard]] const Options& options() const { return options_; }

  // The latest progress, with the time of earlier runs added where it is known.
  [[nodiscard]] Progress progress() const;

  // Runs the job, which returns an exit status. Once that is done, so is its automatic checkpoint.
  int run(const std::function<int()>& job);

  // Says why the job stopped, its state, and how to go on. Returns the exit status.
  int report_stop(const std::string& state);

 private:
  void start_autosave(const SavedJob& job, bool has_several_counts);
  void retire_if_finished() const;
  void watch(const Progress& now);
  [[nodiscard]] std::string resume_command(const std::filesystem::path& path) const;

  const CountArguments& arguments_;
  Work& work_;
  std::filesystem::path path_;  // of the automatic checkpoint
  std::optional<Autosave> autosave_;
  Options options_;
  std::optional<Progress> last_;
};

}  // namespace nqueens::cli
