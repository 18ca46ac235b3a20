#include "cli/counting/safekeeping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "cli/counting/hints.hpp"
#include "cli/counting/own_counts.hpp"

namespace nqueens::cli {
namespace {

SavedJob job_of(const CountArguments& arguments, const std::vector<Board>& boards,
                const std::vector<std::string>& answer) {
  const Board& last = boards.back();
  SavedJob job{{arguments.board.is_range() ? fmt::format("{}..{}", boards[0].size(), last.size())
                                           : std::to_string(last.size())}};
  job.question.insert(job.question.end(), answer.begin(), answer.end());
  if (arguments.unique) job.question.emplace_back("--unique");
  if (arguments.symmetry) job.question.push_back("--symmetry=" + to_string(*arguments.symmetry));
  if (arguments.engine != Engine::automatic)
    job.question.push_back("--engine=" + to_string(arguments.engine));
  if (arguments.verify) job.manner.emplace_back("--verify");
  if (!arguments.label.empty()) job.manner.push_back("--label=" + arguments.label);
  if (!last.is_plain()) job.puzzle = last;
  return job;
}

}  // namespace

Safekeeping::Safekeeping(const CountArguments& arguments, const std::vector<Board>& boards,
                         Work& work, const std::vector<std::string>& answer,
                         const std::vector<std::string>& manner)
    : arguments_(arguments), work_(work), options_(work.options()) {
  options_.engine = arguments.engine;
  options_.checkpoint = arguments.checkpoint;
  options_.progress = [this](const Progress& now) { watch(now); };
  if (!arguments.estimate) work.bar().log_after(seconds_before_saving());
  if (boards.empty() || arguments.no_checkpoint || arguments.estimate) return;
  if (arguments.checkpoint.empty()) {
    SavedJob job = job_of(arguments, boards, answer);
    job.manner.insert(job.manner.end(), manner.begin(), manner.end());
    start_autosave(job, arguments.board.is_range() || arguments.unique || !answer.empty());
  } else if (arguments.unique) {
    // The user's file holds the total. The search that turns it into classes is a count of its own.
    start_autosave({{std::to_string(boards.back().size()), "--symmetry=half-turn"}}, false);
  }
}

void Safekeeping::start_autosave(const SavedJob& job, bool has_several_counts) {
  const std::filesystem::path folder = own_folder();
  if (!folder.empty()) path_ = folder / (name_of(job) + (has_several_counts ? "" : ".ckpt"));
  if (!arguments_.job_folder.empty()) path_ = arguments_.job_folder;
  if (!has_several_counts && !arguments_.verify) retire_if_finished();
  ProgressBar& bar = work_.bar();
  autosave_.emplace(AutosaveSettings{
      .path = path_,
      .job = has_several_counts ? to_text(job) : "",
      .after_seconds = seconds_before_saving(),
      .on_saving =
          [&] {
            bar.note_saved();
            bar.say(fmt::format("saving this count in '{}', so that it can be stopped and resumed",
                                path_.string()));
          },
      .on_failure =
          [&](const std::string& cause) {
            bar.say("counting on without saving: " +
                    (path_.empty() ? "neither XDG_STATE_HOME nor HOME names a folder" : cause));
          },
      .on_set_aside =
          [&](const std::string& cause, const std::filesystem::path& aside) {
            bar.say(fmt::format("{}; it is now '{}'", cause, aside.string()));
          }});
  options_.autosave = &*autosave_;
}

// A run can be killed between its last record and its answer, or another command can fill the file.
// An answer from such a file would make a timing meaningless.
void Safekeeping::retire_if_finished() const {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path_, absent)) return;
  try {
    const CheckpointStatus status = checkpoint_status({path_});
    if (status.tasks_done == status.tasks && !status.files[0].running)
      retire_job(path_, status.seconds);
  } catch (const std::invalid_argument&) {
    return;  // the count will mend the file, or set it aside
  }
}

void Safekeeping::watch(const Progress& now) {
  const bool uses_own_file = now.stage == Stage::symmetric || arguments_.checkpoint.empty();
  const bool is_saving = uses_own_file ? autosave_ && autosave_->state().is_saving : true;
  const bool has_news = !last_ || last_->tasks_done != now.tasks_done;
  if (is_saving && has_news && !arguments_.estimate && now.stage != Stage::verifying)
    work_.bar().note_saved();
  last_ = now;
  work_.options().progress(now);
}

Progress Safekeeping::progress() const {
  Progress progress = last_.value_or(Progress());
  if (autosave_) progress.seconds = std::max(progress.seconds, autosave_->state().seconds);
  return progress;
}

int Safekeeping::run(const std::function<int()>& job) {
  // The autosave goes first, so that nothing writes to its files any more.
  const auto end_autosave = [this] {
    const AutosaveState state = autosave_ ? autosave_->close() : AutosaveState();
    work_.bar().clear();
    return state;
  };
  try {
    const int status = job();
    const AutosaveState state = end_autosave();
    if (status == exit_done && state.holds_work && is_own_job(path_))
      retire_job(path_, state.seconds);
    return status;
  } catch (const VerificationError&) {
    // These records would give the same refusal on every run, and may show what went wrong.
    const AutosaveState state = end_autosave();
    if (state.holds_work && state.is_complete && is_own_job(path_)) keep_as_evidence(path_);
    throw;
  }
}

std::string Safekeeping::resume_command(const std::filesystem::path& path) const {
  std::vector<std::string> words{"resume", as_argument(path)};
  if (arguments_.unique && !is_job_folder(path)) words.emplace_back("--unique");
  if (arguments_.verify) words.emplace_back("--verify");
  if (arguments_.leaves_shard) words.insert(words.end(), {"--shard", "all"});
  return command_to_copy(words);
}

int Safekeeping::report_stop(const std::string& state) {
  const AutosaveState saved = autosave_ ? autosave_->close() : AutosaveState();
  const bool is_given = !arguments_.checkpoint.empty();
  const std::filesystem::path path =
      is_given ? std::filesystem::path(arguments_.checkpoint) : path_;
  std::error_code absent;
  if (!(is_given || saved.holds_work) || !std::filesystem::exists(path, absent)) {
    return work_.report_stop(state);
  }
  const int status = work_.report_stop(fmt::format(
      "{}; {} saved in '{}', and the same command will resume it", state,
      is_given || saved.is_saving ? "the work is" : "the earlier work is", path.string()));
  if (has_command("resume")) work_.bar().say("or go on with: " + resume_command(path));
  return status;
}

}  // namespace nqueens::cli
