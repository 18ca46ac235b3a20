#include "cli/counting/safekeeping.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <system_error>

namespace nqueens::cli {
namespace {

// The arguments --queens and --blocked that give this board, since a puzzle's file may go. The
// squares are sorted, so the order in which they were typed does not change the name of the job.
std::vector<std::string> puzzle_arguments(const Board& board) {
  if (board.is_plain()) return {};
  const int n = board.size();
  std::set<std::string> queens;
  std::set<std::string> blocked;
  std::vector<bool> has_queen(n);
  for (const Square queen : board.queens()) {
    has_queen[queen.row] = true;
    queens.insert(square_name(queen, n));
    if (board.is_blocked(queen)) blocked.insert(square_name(queen, n));
  }
  const bool is_impossible = board.attacking_pair().has_value();  // whatever is blocked
  for (int row = 0; row < n && !is_impossible; ++row) {
    // A large grid may have a hundred million blocked squares, and those beside a queen cannot
    // change a count. A small board keeps them, for its heat map.
    if (has_queen[row] && n > max_count_size) continue;
    for (int column = 0; column < n; ++column) {
      if (board.is_blocked({row, column})) blocked.insert(square_name({row, column}, n));
    }
  }
  std::vector<std::string> words;
  if (!queens.empty()) words.push_back(fmt::format("--queens={}", fmt::join(queens, ",")));
  if (!blocked.empty()) words.push_back(fmt::format("--blocked={}", fmt::join(blocked, ",")));
  return words;
}

SavedJob job_of(const CountArguments& arguments, const std::vector<Board>& boards) {
  std::string size = std::to_string(boards.front().size());
  if (arguments.board.is_range()) size += fmt::format("..{}", boards.back().size());
  SavedJob job{{size}, puzzle_arguments(boards.front())};
  const Engine engine = arguments.work.options.engine;
  const std::optional<Turn> symmetry = arguments.job.symmetry;
  if (arguments.by_column) job.question.emplace_back("--by-column");
  if (arguments.by_square) job.question.emplace_back("--by-square");
  if (arguments.job.unique) job.question.emplace_back("--unique");
  if (symmetry) job.question.push_back("--symmetry=" + to_string(*symmetry));
  if (const std::filesystem::path& file = arguments.checkpoint(); !file.empty()) {
    // The file names its engine.
    job.inputs.push_back("--checkpoint=" +
                         std::filesystem::absolute(file).lexically_normal().string());
  } else if (engine != Engine::automatic) {
    job.question.push_back("--engine=" + to_string(engine));
  }
  if (arguments.job.verify) job.extras.emplace_back("--verify");
  if (!arguments.job.label.empty()) job.extras.push_back("--label=" + arguments.job.label);
  if (const std::optional<std::string>& svg = arguments.heat_map) {
    // `resume` may be run from another folder.
    job.extras.push_back("--svg=" + (svg == "-" ? *svg : std::filesystem::absolute(*svg).string()));
  }
  return job;
}

std::string resume_command(const std::filesystem::path& path, const CountJob& job) {
  std::vector<std::string> words{"resume", as_argument(path)};
  if (job.unique && !is_job_folder(path)) words.emplace_back("--unique");
  if (job.verify) words.emplace_back("--verify");
  if (job.shard && job.shard->count == 1) words.insert(words.end(), {"--shard", "all"});
  return command_to_copy(words);
}

}  // namespace

Safekeeping::Safekeeping(const CountArguments& arguments, const std::vector<Board>& boards)
    : arguments_(arguments), work_(arguments.work) {
  work_.options.progress = [this](const Progress& now) { watch(now); };
  work_.bar.log_after(seconds_before_saving());
  if (boards.empty() || arguments.no_checkpoint) return;
  // A file of the user's holds only the total. To derive the classes, the solutions that a half
  // turn keeps are counted too, and that count still needs saving.
  if (!arguments.checkpoint().empty() && !arguments.job.unique) return;
  start_autosave(job_of(arguments, boards), arguments.board.is_range() || arguments.job.unique ||
                                                arguments.by_column || arguments.by_square);
}

void Safekeeping::start_autosave(const SavedJob& job, bool has_several_counts) {
  const std::filesystem::path folder = own_folder();
  if (!folder.empty()) path_ = folder / (job.name() + (has_several_counts ? "" : ".ckpt"));
  if (!arguments_.job_folder.empty()) path_ = arguments_.job_folder;
  // A run that ends before it has printed its answer leaves a finished file. To answer from that
  // would make a timing meaningless. With --verify, there is still work to do on it.
  if (!arguments_.job.verify && is_finished_checkpoint(path_)) {
    say("the saved count is finished already, so this one starts afresh");
    if (const auto kept = keep_as_evidence(path_)) {
      say("get the earlier total with: " + command_to_copy({"merge", as_argument(*kept)}));
    }
  }
  ProgressBar& bar = work_.bar;
  autosave_.emplace(AutosaveSettings{
      .path = path_,
      .job = has_several_counts ? job.text() : "",
      .after_seconds = seconds_before_saving(),
      .on_saving =
          [&] {
            bar.note_saved();
            bar.say(fmt::format("saving this count in '{}', so that it can be stopped and resumed",
                                path_.string()));
          },
      .on_failure =
          [&](const std::string& cause) {
            has_failed_to_save_ = true;
            bar.say("counting on without saving: " +
                    (path_.empty() ? "neither XDG_STATE_HOME nor HOME names a folder" : cause));
          },
      .on_set_aside =
          [&](const std::string& cause, const std::filesystem::path& aside) {
            bar.say(fmt::format("{}; it is now '{}'", cause, aside.string()));
          }});
  work_.options.autosave = &*autosave_;
}

AutosaveState Safekeeping::close_autosave() {
  const AutosaveState state = autosave_ ? autosave_->close() : AutosaveState();
  work_.bar.clear();
  return state;
}

void Safekeeping::watch(const Progress& now) {
  // The autosave takes every count but the one that goes to the user's --checkpoint.
  const bool uses_autosave = now.stage == Stage::symmetric || arguments_.checkpoint().empty();
  const bool is_saving = !uses_autosave || (autosave_ && autosave_->state().is_saving);
  const bool has_news = !last_ || last_->tasks_done != now.tasks_done;
  if (is_saving && has_news && now.stage != Stage::verifying) work_.bar.note_saved();
  last_ = now;
  work_.bar.update(now);
}

Progress Safekeeping::progress() const {
  Progress progress = last_.value_or(Progress());
  if (autosave_) progress.seconds = std::max(progress.seconds, autosave_->state().seconds);
  return progress;
}

int Safekeeping::run(const std::function<int()>& job) {
  try {
    const int status = job();
    const AutosaveState state = close_autosave();
    if (status == exit_done && state.holds_work && is_own_job(path_))
      retire_job(path_, state.seconds);
    return status;
  } catch (const VerificationError&) {
    // These records would give the same refusal on every run, and may show what went wrong.
    const AutosaveState state = close_autosave();
    if (state.holds_work && state.is_complete && is_own_job(path_)) keep_as_evidence(path_);
    throw;
  }
}

int Safekeeping::report_stop(const std::string& state) {
  const AutosaveState saved = close_autosave();
  const bool is_given = !arguments_.checkpoint().empty();
  const std::filesystem::path path = is_given ? arguments_.checkpoint() : path_;
  std::error_code absent;
  if (!(is_given || saved.holds_work) || !std::filesystem::exists(path, absent)) {
    if (!autosave_ || is_given || has_failed_to_save_) return work_.report_stop(state);
    return work_.report_stop(
        fmt::format("{}; nothing is saved, since a count saves itself only after {}", state,
                    format_duration(seconds_before_saving())));
  }
  const int status = work_.report_stop(fmt::format(
      "{}; {} saved in '{}', and the same command will resume it", state,
      is_given || saved.is_saving ? "the work is" : "the earlier work is", path.string()));
  if (commands().contains("resume"))
    work_.bar.say("or go on with: " + resume_command(path, arguments_.job));
  return status;
}

}  // namespace nqueens::cli
