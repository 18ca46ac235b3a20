// The folder in which the program keeps checkpoints by itself:
//
//   ~/.local/state/nqueens/
//     q25.ckpt        an unfinished job of one count, which is an ordinary checkpoint
//     q25-unique/     an unfinished job of several: nqueens-job.json and a checkpoint for each
//     finished/       the same for jobs that ended after a long time, each under its date
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace nqueens::cli {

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

// Both take a job that has ended out of the way, so that the same command counts afresh. The first
// keeps its records only if they took over ten minutes, or NQUEENS_KEEP_AFTER. Both say where.
void retire_job(const std::filesystem::path& job, double seconds);
void keep_as_evidence(const std::filesystem::path& job);

}  // namespace nqueens::cli
