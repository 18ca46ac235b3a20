#include "parallel/checkpoint/reader.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/engines.hpp"

namespace nqueens::checkpoint {
namespace {

// A file that has no header or record in this many stretches is refused without reading the rest.
constexpr std::size_t most_foreign_stretches = 256;

// More versions of its plan than any engine has. Asking for a version that does not exist costs
// nothing.
constexpr int most_plan_versions = 16;

// However many lines are damaged, a screenful of them is named.
constexpr std::size_t most_damage_listed = 20;

std::string difference(const Header& found, const Header& wanted) {
  if (found.problem != wanted.problem) {
    if (describe(found.problem) == describe(wanted.problem)) {
      return "is a checkpoint of another puzzle of n = " + std::to_string(found.problem.n);
    }
    return "is a checkpoint of " + describe(found.problem) + ", not of " + describe(wanted.problem);
  }
  if (found.symmetry != wanted.symmetry) {
    const auto counted = [](const Header& header) {
      return header.symmetry ? "the " + header.method() + " solutions" : "all solutions";
    };
    return "is a checkpoint of " + counted(found) + ", not of " + counted(wanted);
  }
  if (found.engine != wanted.engine) {
    return "is a checkpoint of the " + found.method() + " engine, not of " + wanted.method();
  }
  const auto plan = [](const Header& header) {
    return "plan " + std::to_string(header.plan_version) + " with " + std::to_string(header.tasks) +
           " tasks";
  };
  return "follows " + plan(found) + ", not " + plan(wanted) +
         ": to make a new shard follow an older file's plan, start it from a copy of that file's "
         "first line";
}

}  // namespace

Reader::Reader(const std::filesystem::path& path, const std::stop_token& stop, int descriptor)
    : name_(quoted_name(path)), stop_(stop), scanner_(path, stop, descriptor), history_{path} {
  for (std::size_t stretches = 0; !header_ && read_stretch(); ++stretches) {
    if (is_unstarted() && stretches >= most_foreign_stretches) refuse_as_foreign();
  }
  const bool opens_like_a_header =
      opening_.starts_with(header_opening) || header_opening.starts_with(opening_);
  if (is_unstarted() && !(damage_.empty() && opens_like_a_header)) refuse_as_foreign();
}

bool Reader::read_stretch() {
  const std::optional<Stretch> stretch = scanner_.next();
  if (!stretch) return false;
  if (opening_.empty()) opening_ = stretch->text;
  Line content = parse_line(stretch->text);
  if (stretch->torn) {
    torn_line_ = stretch->line;
    torn_offset_ = stretch->offset;
    if (const auto* last = std::get_if<Announcement>(&content)) history_.announced = last->run;
  } else if (auto* stored = std::get_if<StoredRecord>(&content)) {
    unchecked_.emplace_back(std::move(*stored), stretch->line);
  } else if (const auto* header = std::get_if<Header>(&content)) {
    take_header(*header, stretch->line);
  } else if (std::holds_alternative<Unreadable>(content)) {
    note_damage(stretch->line, "it is not an intact header or record");
  }
  return true;
}

// Files that were joined end to end repeat their headers.
void Reader::take_header(const Header& header, std::uint64_t line) {
  if (!header.has_known_format()) {
    throw std::invalid_argument(name_ + " line " + std::to_string(line) +
                                " has checkpoint format version " + std::to_string(header.format) +
                                ", and this release reads versions 1 to " +
                                std::to_string(format_version));
  }
  if (header_ && header != *header_) {
    throw std::invalid_argument(name_ + " from line " + std::to_string(line) + " " +
                                difference(header, *header_));
  }
  header_ = header;
}

void Reader::note_damage(std::uint64_t line, const char* cause) {
  if (std::exchange(last_damaged_line_, line) == line) return;
  ++damaged_lines_;
  if (damage_.size() < most_damage_listed) damage_.emplace(line, cause);
}

void Reader::tell_damage(const NoticeSink& notice) const {
  const auto tell = [&](const std::string& text) { notice({Notice::Kind::damage, name_ + text}); };
  for (const auto& [line, cause] : damage_) {
    tell(" line " + std::to_string(line) + " is damaged and left out: " + cause);
  }
  if (damaged_lines_ > most_damage_listed) {
    tell(" has " + std::to_string(damaged_lines_ - damage_.size()) +
         " more damaged lines, up to line " + std::to_string(last_damaged_line_));
  }
  if (torn_offset_ && !history_.announced) {
    tell(" line " + std::to_string(torn_line_) + " is unfinished and left out");
  }
}

void Reader::refuse_as_foreign() const {
  if (opening_.starts_with("\xFF\xFE") || opening_.starts_with("\xFE\xFF")) {
    throw std::invalid_argument(name_ +
                                " is UTF-16 text, and a checkpoint is UTF-8: convert it with "
                                "iconv -f UTF-16 -t UTF-8");
  }
  if (opening_.starts_with(header_opening)) {
    throw std::invalid_argument(name_ +
                                " line 1 is a damaged header, and no intact record follows");
  }
  throw std::invalid_argument(name_ + " is not an nqueens checkpoint, whose line 1 starts with " +
                              std::string(header_opening));
}

bool Reader::belongs_to(const Header& header) const {
  if (header_) return *header_ == header;
  const Seal seal(header);
  return is_unstarted() || std::ranges::any_of(unchecked_, [&](const auto& on_line) {
           throw_if_stopped(stop_);
           return seal.fits(on_line.first);
         });
}

void Reader::require(const Header& header) const {
  if (belongs_to(header)) return;
  if (header_) throw std::invalid_argument(name_ + " " + difference(*header_, header));
  throw std::invalid_argument(name_ +
                              " line 1 is not an intact header, and the records are not of " +
                              describe(header.problem) + " on the " + header.method() + " engine");
}

const Header& Reader::header() const {
  if (header_) return *header_;
  if (is_unstarted()) {
    throw std::invalid_argument(name_ + " is empty or ends inside its header on line 1");
  }
  throw std::invalid_argument(name_ +
                              " line 1 is not an intact header, so the file no longer names its "
                              "board: resume the count by its first command, with this file as the "
                              "checkpoint, which restores the header and keeps the records");
}

std::unique_ptr<Plan> Reader::make_plan(const Problem& problem, Engine engine,
                                        std::optional<Turn> symmetry) const {
  if (is_unstarted() || (!header_ && symmetry)) {
    return nqueens::make_plan(problem, engine, {.stop = stop_, .symmetry = symmetry});
  }
  if (!header_) return plan_of_records(problem, engine);
  Header wanted = *header_;
  wanted.problem = problem;
  wanted.symmetry = symmetry;
  if (engine != Engine::automatic) wanted.engine = engine;
  // This comes before planning, which takes a while for a large board.
  if (wanted != *header_) throw OtherCount(name_ + " " + difference(*header_, wanted));
  try {
    return nqueens::make_plan(
        problem, wanted.engine,
        {.version = static_cast<int>(wanted.plan_version), .stop = stop_, .symmetry = symmetry});
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(name_ + " needs a later release: " + error.what());
  }
}

// The header is lost, so try each plan until one fits the records' checksums.
std::unique_ptr<Plan> Reader::plan_of_records(const Problem& problem, Engine engine) const {
  for (const Engine candidate : {Engine::join, Engine::dfs}) {
    if (engine != Engine::automatic && engine != candidate) continue;
    for (int version = 1; version <= most_plan_versions; ++version) {
      try {
        auto plan = nqueens::make_plan(problem, candidate, {.version = version, .stop = stop_});
        if (belongs_to(Header::of(*plan))) return plan;
      } catch (const std::invalid_argument&) {
        continue;  // the engine has no such version for this board
      }
    }
  }
  return nqueens::make_plan(problem, engine, {.stop = stop_});  // for require() to refuse
}

History Reader::read_into(Ledger& ledger, const NoticeSink& notice) {
  const Plan& plan = ledger.plan();
  require(Header::of(plan));
  const Seal seal(Header::of(plan));
  const std::uint32_t file = ledger.add_file(history_.path);
  const auto take = [&](const StoredRecord& stored, std::uint64_t line) {
    throw_if_stopped(stop_);
    if (!seal.fits(stored)) return note_damage(line, "its checksum does not match");
    const Record& record = stored.record;
    if (record.task >= plan.task_count() || stored.piece != plan.piece(record.task)) {
      return note_damage(line, "the plan has no such task");
    }
    ledger.add(record, {file, line});
    history_.add(record);
    if (stored.provenance) ledger.add_run(record.run, *stored.provenance);
  };
  do {
    for (const auto& [stored, line] : unchecked_) take(stored, line);
    unchecked_.clear();
  } while (read_stretch());
  if (notice) tell_damage(notice);
  return std::move(history_);
}

}  // namespace nqueens::checkpoint
