#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "cli/counting/count_command.hpp"
#include "cli/counting/own_counts.hpp"
#include "cli/options/common_options.hpp"

namespace nqueens::cli {
namespace {

struct ResumeArguments {
  std::optional<std::string> file;
  CountArguments count;
};

std::filesystem::path latest_job_to_resume() {
  if (own_folder().empty()) {
    throw std::invalid_argument(
        "neither XDG_STATE_HOME nor HOME names a folder of saved counts: give the FILE to resume");
  }
  const std::vector<std::filesystem::path> jobs = own_jobs();
  for (const std::filesystem::path& job : jobs) {
    if (!is_running(job)) return job;
  }
  throw std::invalid_argument(
      jobs.empty() ? fmt::format("there is no unfinished count in '{}': give the FILE to resume",
                                 own_folder().string())
                   : fmt::format("every unfinished count in '{}' is running already",
                                 own_folder().string()));
}

// Runs `count` with the arguments that the folder has saved, but with the threads, output and so on
// that were `given` to `resume`.
int resume_job_folder(const std::filesystem::path& folder, const CountArguments& given) {
  if (given.job.shard && given.job.shard->count > 1) {
    throw std::invalid_argument(
        fmt::format("'{}' holds several counts, so give --shard with a copy of one of its files",
                    folder.string()));
  }
  if (is_running(folder)) {
    throw std::invalid_argument(fmt::format("'{}' is in use by another process", folder.string()));
  }
  const SavedJob job = SavedJob::read(folder);
  std::vector<std::string> words = job.question;
  words.insert(words.end(), job.inputs.begin(), job.inputs.end());
  words.insert(words.end(), job.extras.begin(), job.extras.end());
  CountArguments arguments;
  CLI::App count;
  declare_count(count, arguments);
  try {
    count.parse(std::vector(words.rbegin(), words.rend()));  // CLI11 wants the last word first
  } catch (const CLI::Error& error) {
    throw std::invalid_argument(fmt::format("'{}' holds a job that this release cannot do: {}",
                                            folder.string(), error.what()));
  }
  const bool can_verify = !arguments.by_column && !arguments.by_square;
  if ((given.job.unique && !arguments.job.unique) || (given.job.verify && !can_verify)) {
    throw std::invalid_argument(fmt::format("the job in '{}' cannot be changed by {}",
                                            folder.string(),
                                            given.job.unique ? "--unique" : "--verify"));
  }
  arguments.job.verify = arguments.job.verify || given.job.verify;
  if (!given.job.label.empty()) arguments.job.label = given.job.label;
  const Options saved = std::exchange(arguments.work, given.work).options;
  arguments.work.options.engine = saved.engine;
  arguments.work.options.checkpoint = saved.checkpoint;
  arguments.json = given.json;
  arguments.job_folder = folder;
  return run_count_command(arguments);
}

int run_resume(const ResumeArguments& given) {
  if (given.file == "") throw std::invalid_argument("FILE must name a checkpoint, not ''");
  const std::filesystem::path path =
      given.file ? std::filesystem::path(*given.file) : latest_job_to_resume();
  // One file of a job stands for the whole job. The parent of "q20-unique/" is that folder too.
  for (const std::filesystem::path& folder :
       {std::filesystem::absolute(path).lexically_normal().parent_path(), path}) {
    if (is_job_folder(folder)) return resume_job_folder(folder, given.count);
  }
  CountArguments arguments = given.count;
  arguments.work.options.checkpoint = path;
  return resume_count_command(arguments);
}

void declare_resume(CLI::App& app, ResumeArguments& given) {
  CountArguments& arguments = given.count;
  add_text(app, "FILE", given.file,
           "A checkpoint (default: the latest that a count has kept by itself)");
  const auto shard_or_all = [](const std::string& text) {
    return text == "all" ? Shard{0, 1} : parse_shard(text);
  };
  add_value(app, "--shard I/K", arguments.job.shard, shard_or_all,
            "Do this shard in place of the file's; 'all' does every task");
  add_text(app, "--label TEXT", arguments.job.label,
           "Names this run in the checkpoint (default: the file's)");
  add_unique_and_verify(app, arguments.job.unique, arguments.job.verify);
  add_json(app, arguments.json);
  add_counting_work(app, arguments.work);
}

const Registration resume_registration(
    {.name = "resume",
     .summary = "Go on with a count that was stopped",
     .examples = "  $ nqueens resume\n"
                 "  $ nqueens resume q27-laptop.ckpt --threads 4\n"
                 "  $ nqueens resume q27-rest.ckpt --shard 1/2 --label friend\n"},
    declare_resume, run_resume);

}  // namespace
}  // namespace nqueens::cli
