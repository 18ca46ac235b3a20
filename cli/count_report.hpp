// What count, merge and audit have in common: some options, and how they show their results.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/progress_bar.hpp"
#include "parallel/counting.hpp"
#include "parallel/estimate.hpp"

namespace nqueens::cli {

inline constexpr Option unique_option{"--unique", "", "Count up to rotation and reflection"};
inline constexpr Option verify_option{"--verify", "",
                                      "Compare with the published value, and recompute a sample"};
inline constexpr Option json_option{"--json", "", "Print one JSON object a line"};

inline constexpr Option memory_option{"--memory", "SIZE",
                                      "Limit for all threads, such as 512M or 4G"};
std::uint64_t read_memory(const Arguments& arguments);  // 0 if not given

// A checkpoint to write, or an empty path if the option is not given.
std::filesystem::path read_checkpoint_path(const Arguments& arguments, std::string_view option);

inline constexpr Option files_option{"FILE", "FILE...", "Checkpoints of one count, in any order"};
std::vector<std::filesystem::path> read_files(const Arguments& arguments);

void show_progress(ProgressBar& bar, int n, const CountProgress& progress);

// Each is one line, with its newline.
std::string outcome_as_json(int n, const CountSettings& settings, const CountOutcome& outcome);
std::string estimate_as_json(int n, const CountSettings& settings, const Estimate& estimate);
std::string estimate_as_text(int n, const CountSettings& settings, const Estimate& estimate);

}  // namespace nqueens::cli
