// Sees to it that the work of `count` or `resume` is not lost, and tells the user where it is.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/counting/count_arguments.hpp"
#include "cli/counting/own_counts.hpp"

namespace nqueens::cli {

class Safekeeping {
 public:
  // With no boards there is no automatic checkpoint.
  Safekeeping(const CountArguments& arguments, const std::vector<Board>& boards);

  // Its options are the ones to give to every count of the job.
  [[nodiscard]] Work& work() { return work_; }

  // The latest progress, with the time of earlier runs added where it is known.
  [[nodiscard]] Progress progress() const;

  // Runs the job and returns its exit status. A job that succeeds has its automatic checkpoint
  // retired.
  int run(const std::function<int()>& job);

  // Says why the job stopped, its state, and how to go on. Returns the exit status.
  int report_stop(const std::string& state);

 private:
  void start_autosave(const SavedJob& job, bool has_several_counts);
  AutosaveState close_autosave();
  void watch(const Progress& now);

  const CountArguments& arguments_;
  Work work_;
  std::filesystem::path path_;  // of the automatic checkpoint
  bool has_failed_to_save_ = false;
  std::optional<Autosave> autosave_;
  std::optional<Progress> last_;
};

}  // namespace nqueens::cli
