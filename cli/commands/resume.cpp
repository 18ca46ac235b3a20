#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/commands/further_answers.hpp"
#include "cli/counting/own_counts.hpp"
#include "cli/counting/saved_job.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/validators.hpp"

namespace nqueens::cli {
namespace {

std::filesystem::path latest_job_to_resume() {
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

// Asks the job's question again, as `count` would read it from the command line.
int resume_job_folder(const std::filesystem::path& folder, const CountArguments& given) {
  if (given.shard) {
    throw std::invalid_argument(
        fmt::format("'{}' holds several counts, so give --shard with a copy of one of its files",
                    folder.string()));
  }
  if (is_running(folder)) {
    throw std::invalid_argument(fmt::format("'{}' is in use by another process", folder.string()));
  }
  const SavedJob job = read_saved_job(folder);
  std::vector<std::string> words = job.question;
  words.insert(words.end(), job.manner.begin(), job.manner.end());
  AnswerArguments arguments;
  CLI::App count;
  declare_answers(count, arguments);
  try {
    count.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Error& error) {
    throw std::invalid_argument(fmt::format("'{}' holds a job that this release cannot do: {}",
                                            folder.string(), error.what()));
  }
  if ((given.unique && !arguments.count.unique) || (given.verify && !arguments.wants_total())) {
    throw std::invalid_argument(fmt::format("the job in '{}' cannot be changed by {}",
                                            folder.string(),
                                            given.unique ? "--unique" : "--verify"));
  }
  arguments.count.verify = arguments.count.verify || given.verify;
  if (!given.label.empty()) arguments.count.label = given.label;
  arguments.count.json = given.json;
  arguments.count.work = given.work;
  arguments.count.job_folder = folder;
  arguments.count.saved_puzzle = job.puzzle;
  return run_answer(arguments);
}

int run_resume(const CountArguments& given) {
  CountArguments arguments = given;
  if (arguments.checkpoint.empty()) arguments.checkpoint = latest_job_to_resume().string();
  const std::filesystem::path path = arguments.checkpoint;
  // A path that ends in a slash is its own parent here.
  for (const std::filesystem::path& folder :
       {std::filesystem::absolute(path).parent_path(), path}) {
    if (is_job_folder(folder)) return resume_job_folder(folder, arguments);
  }
  return resume_count_command(arguments);
}

void declare_resume(CLI::App& app, CountArguments& arguments) {
  app.add_option("FILE", arguments.checkpoint,
                 "A checkpoint (default: the latest that a count has kept by itself)")
      ->type_name("")
      ->check(file_name());
  const auto store_shard = [&](const std::string& text) {
    arguments.leaves_shard = text == "all";
    if (!arguments.leaves_shard) arguments.shard = parse_shard(text);
  };
  app.add_option_function<std::string>(
         "--shard", store_shard, "Do this shard in place of the file's; 'all' does every task")
      ->type_name("I/K");
  app.add_option("--label", arguments.label,
                 "Names this run in the checkpoint (default: the file's)")
      ->type_name("TEXT");
  add_unique(app, arguments.unique);
  add_verify(app, arguments.verify);
  add_json(app, arguments.json);
  add_work(app, arguments.work);
}

const Registration resume_registration(
    {.position = 4,
     .name = "resume",
     .summary = "Go on with a count that was stopped",
     .examples = "  nqueens resume\n"
                 "  nqueens resume q27-laptop.ckpt --threads 4\n"
                 "  nqueens resume q27-rest.ckpt --shard 1/2 --label friend\n"},
    declare_resume, run_resume);

}  // namespace
}  // namespace nqueens::cli
