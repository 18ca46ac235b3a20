// The folder in which the program keeps checkpoints by itself:
//
//   ~/.local/state/nqueens/
//     q25.ckpt        an unfinished job of one count, which is an ordinary checkpoint
//     q25-unique/     an unfinished job of several: nqueens-job.json and a checkpoint for each
//     finished/       the same for jobs that ended after a long time, each under its date
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace nqueens::cli {

// A job is what one `count` command was asked for. It is described by the arguments that would ask
// for it again. A job of several counts stores them in its folder, for `resume`.
struct SavedJob {
  std::vector<std::string> question;     // such as {"20", "--by-column"}
  std::vector<std::string> inputs = {};  // a puzzle's --queens and --blocked, or a --checkpoint
  std::vector<std::string> extras = {};  // those that do not change the counts, such as --verify

  // "q25", "q4..25-unique", or with a hash of the inputs "q20-by-column-3fa2c1d0a1b2c3d4". It must
  // stay the same in every release, or the same command would not find its earlier work.
  [[nodiscard]] std::string name() const;

  // The text of the job file, which is one line of JSON.
  [[nodiscard]] std::string text() const;

  // Throws std::invalid_argument if the folder's job file is damaged.
  static SavedJob read(const std::filesystem::path& folder);
};

// 20 s, or NQUEENS_SAVE_AFTER. Throws std::invalid_argument if that is no duration.
double seconds_before_saving();

// Empty if neither XDG_STATE_HOME nor HOME names a place.
std::filesystem::path own_folder();

// The unfinished jobs, the latest to be written first.
std::vector<std::filesystem::path> own_jobs();

bool is_own_job(const std::filesystem::path& path);
bool is_job_folder(const std::filesystem::path& path);
bool is_running(const std::filesystem::path& job);
std::vector<std::filesystem::path> checkpoints_in(const std::filesystem::path& job_folder);

// Whether the checkpoint has every task, and no process is using it.
bool is_finished_checkpoint(const std::filesystem::path& checkpoint);

// These move a finished job to finished/, so that the same command counts afresh. `retire_job`
// removes it instead if it took no more than ten minutes, or NQUEENS_KEEP_AFTER. `keep_as_evidence`
// returns the new path, or nothing if the job could not be moved.
void retire_job(const std::filesystem::path& job, double seconds);
std::optional<std::filesystem::path> keep_as_evidence(const std::filesystem::path& job);

}  // namespace nqueens::cli
