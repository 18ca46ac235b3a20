#include "parallel/count/autosave.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include "parallel/checkpoint/reader.hpp"

namespace nqueens {
namespace {

// A smaller board is counted in about the time that it takes to start the timer's thread. Each
// record looks at the clock too, which is enough for such a count.
constexpr int smallest_n_for_a_timer = 14;

bool is_there(const std::filesystem::path& path) {
  std::error_code unreachable;
  return std::filesystem::exists(path, unreachable);
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (!folder.empty() && std::filesystem::create_directories(folder, error)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  } else if (error) {
    throw ResourceError("cannot create " + checkpoint::quoted_name(folder) + ": " +
                        error.message());
  }
}

}  // namespace

Autosave::Autosave(AutosaveSettings settings)
    : keeper_(std::make_unique<Keeper>(std::move(settings))) {}

Autosave::~Autosave() = default;

AutosaveState Autosave::state() const { return keeper_->state(); }

AutosaveState Autosave::close() { return keeper_->close_all(); }

Autosave::Keeper::Keeper(AutosaveSettings settings)
    : settings_(std::move(settings)), due_(settings_.after_seconds) {}

AutosaveState Autosave::Keeper::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

AutosaveState Autosave::Keeper::close_all() {
  timer_ = {};
  const std::scoped_lock lock(mutex_);
  // The user may have cleared a full disk just before stopping, so a failed save gets a last try.
  if (has_told_failure_ && !state_.is_complete && !kept_.empty()) {
    due_ = 0;
    save_if_due();
  }
  // Without its job file, which the user may have removed, `resume` would not find the folder.
  try {
    if (job_file_ && state_.is_saving && !state_.is_complete) claim_path();
  } catch (const std::exception& failure) {
    suspend_saving(failure);
  }
  job_file_.reset();
  return state();
}

std::filesystem::path Autosave::Keeper::file_of(const Problem& problem,
                                                std::optional<Turn> symmetry) const {
  if (settings_.job.empty()) return settings_.path;
  std::string name = "q" + std::to_string(problem.n);
  if (!problem.is_plain()) name += "-" + checkpoint::fingerprint(problem);
  if (symmetry) name += "-" + to_string(*symmetry);
  return settings_.path / (name + ".ckpt");
}

std::shared_ptr<Recorder> Autosave::Keeper::open(const Problem& problem,
                                                 std::optional<Turn> symmetry,
                                                 const Opener& opener) {
  const std::scoped_lock lock(mutex_);
  const bool is_first = !std::exchange(has_opened_, true);
  if (!is_first && settings_.job.empty()) {
    throw std::invalid_argument("an autosave without a job is one file, and takes only one count");
  }
  const std::filesystem::path file = file_of(problem, symmetry);
  std::shared_ptr<Recorder> recorder;
  try {
    if (state_.is_saving || (is_first && is_there(settings_.path))) {
      claim_path();
      recorder = reopen(file, opener);
      state_.is_saving = state_.holds_work = true;
    }
  } catch (const checkpoint::InUse& failure) {
    suspend_saving(failure);
  } catch (const ResourceError& failure) {
    suspend_saving(failure);
  }
  if (!recorder) recorder = opener(nullptr);
  kept_.push_back({recorder, file});
  if (problem.n >= smallest_n_for_a_timer) start_timer();
  return recorder;
}

// A file that cannot be read must not keep this count from being saved for ever after.
std::shared_ptr<Recorder> Autosave::Keeper::reopen(const std::filesystem::path& file,
                                                   const Opener& opener) const {
  try {
    return opener(std::make_unique<checkpoint::AppendFile>(file));
  } catch (const checkpoint::InUse&) {
    throw;
  } catch (const std::invalid_argument& refusal) {
    // Another count's file is renamed only if the caller will hear of it, or its work would seem
    // lost.
    const bool is_intact = dynamic_cast<const checkpoint::OtherCount*>(&refusal) != nullptr;
    if (!is_there(file) || (is_intact && !settings_.on_set_aside)) throw;
    opener(nullptr);  // throws if the fault lies with the job, and not with the file
    std::filesystem::path aside = file.string() + ".unreadable";
    for (int number = 2; is_there(aside); ++number) {
      aside = file.string() + "." + std::to_string(number) + ".unreadable";
    }
    std::error_code error;
    std::filesystem::rename(file, aside, error);
    if (error) throw ResourceError(refusal.what());
    if (settings_.on_set_aside) settings_.on_set_aside(refusal.what(), aside);
    return opener(std::make_unique<checkpoint::AppendFile>(file));
  }
}

void Autosave::Keeper::guard(const std::function<void()>& use) {
  const std::scoped_lock lock(mutex_);
  try {
    use();
  } catch (const ResourceError& failure) {
    suspend_saving(failure);
  }
  save_if_due();
  if (disagreement_) std::rethrow_exception(disagreement_);
}

void Autosave::Keeper::close(Recorder& recorder) noexcept {
  const std::scoped_lock lock(mutex_);
  state_.seconds += recorder.ledger().seconds();
  state_.is_complete = state_.is_complete && recorder.ledger().is_complete();
  const auto kept =
      std::ranges::find(kept_, &recorder, [](const Kept& each) { return each.recorder.get(); });
  kept->is_running = false;
  if (!recorder.has_file()) return;
  recorder.close_file();
  kept_.erase(kept);
}

// Makes the folders. A job of several counts also locks its own folder, and describes itself there.
void Autosave::Keeper::claim_path() {
  if (settings_.path.empty()) throw ResourceError("there is no folder for checkpoints");
  make_folder(settings_.path.parent_path());
  if (settings_.job.empty()) return;
  make_folder(settings_.path);
  if (job_file_ && job_file_->is_undisturbed()) return;
  job_file_.emplace(settings_.path / Autosave::job_file_name);
  if (!job_file_->exists()) job_file_->create();
  // An earlier run may have described the job differently, or its text may have been damaged.
  std::ostringstream stored;
  stored << std::ifstream(job_file_->full_path()).rdbuf();
  if (stored.str() == settings_.job) return;
  job_file_->truncate(0);
  job_file_->append(settings_.job);
  job_file_->sync();
}

void Autosave::Keeper::save_if_due() {
  if (state_.is_saving || clock_.seconds() < due_) return;
  try {
    claim_path();
    for (const Kept& kept : kept_) {
      kept.recorder->attach(std::make_unique<checkpoint::AppendFile>(kept.file));
      if (!kept.is_running) kept.recorder->close_file();
    }
  } catch (const VerificationError& failure) {
    disagreement_ = std::current_exception();
    return suspend_saving(failure);
  } catch (const std::exception& failure) {
    return suspend_saving(failure);
  }
  std::erase_if(kept_, [](const Kept& kept) { return !kept.is_running; });
  state_.is_saving = state_.holds_work = true;
  has_told_failure_ = false;
  if (settings_.on_saving) settings_.on_saving();
}

// A full disk may be cleared, and another process may end, long before a count of a week does.
void Autosave::Keeper::suspend_saving(const std::exception& failure) {
  for (const Kept& kept : kept_) kept.recorder->close_file();
  state_.is_saving = false;
  if (dynamic_cast<const checkpoint::InUse*>(&failure) != nullptr) state_.holds_work = false;
  due_ = clock_.seconds() + std::max(settings_.after_seconds, 0.1);
  changed_.notify_all();
  if (!std::exchange(has_told_failure_, true) && settings_.on_failure) {
    settings_.on_failure(failure.what());
  }
}

void Autosave::Keeper::start_timer() {
  if (timer_.joinable()) return;
  const auto keep_time = [this](const std::stop_token& stop) {
    constexpr double longest_sleep = 3600;
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !state_.is_saving; })) {
      const std::chrono::duration<double> left(std::min(due_ - clock_.seconds(), longest_sleep));
      if (changed_.wait_for(lock, stop, left, [&] { return stop.stop_requested(); })) return;
      save_if_due();
    }
  };
  try {
    timer_ = std::jthread(keep_time);
  } catch (const std::system_error&) {
    return;  // at the limit on threads, the next record after the time will do it
  }
}

}  // namespace nqueens
