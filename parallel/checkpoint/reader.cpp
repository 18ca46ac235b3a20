#include "parallel/checkpoint/reader.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/engines.hpp"

namespace nqueens::checkpoint {
namespace {

// A file that shows nothing of ours in this many stretches is refused without reading the rest.
constexpr std::size_t patience = 256;

// More than any engine has. Asking for a version that does not exist costs nothing.
constexpr int most_plan_versions = 16;

bool opens_like_a_header(std::string_view text) {
  return text.starts_with(header_opening) || header_opening.starts_with(text);
}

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
    return "is a checkpoint of the " + to_string(found.engine) + " engine, not of " +
           to_string(wanted.engine);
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

Reader::Reader(ByteSource source, std::filesystem::path path, std::stop_token stop)
    : path_(std::move(path)),
      name_(quoted_name(path_)),
      stop_(std::move(stop)),
      scanner_(std::move(source)),
      history_(path_) {
  find_header();
}

Reader::Reader(const std::filesystem::path& path, const std::stop_token& stop)
    : Reader(bytes_of_file(path, stop), path, stop) {}

void Reader::find_header() {
  std::size_t stretches = 0;
  while (std::optional<Item> item = next()) {
    if (const auto* header = std::get_if<Header>(&item->content)) {
      header_ = *header;
      return;
    }
    if (auto* stored = std::get_if<StoredRecord>(&item->content)) {
      held_.push_back({std::move(*stored), item->stretch.line});
    }
    if (held_.empty() && ++stretches > patience) refuse_as_foreign();
  }
  if (held_.empty() && !(damage_.is_empty() && opens_like_a_header(opening_))) refuse_as_foreign();
}

std::optional<Reader::Item> Reader::next() {
  const std::optional<Stretch> stretch = scanner_.next();
  if (!stretch) return std::nullopt;
  if (opening_.empty()) opening_ = stretch->text;
  Item item{parse_line(stretch->text), *stretch};
  if (stretch->torn) {
    torn_ = stretch;
    const auto* announcement = std::get_if<Announcement>(&item.content);
    ends_with_announcement_ = announcement != nullptr;
    if (announcement != nullptr) history_.announce(announcement->run);
    return std::nullopt;
  }
  if (std::holds_alternative<Unreadable>(item.content)) {
    damage_.add(stretch->line, "it is not an intact header or record");
  } else if (const auto* header = std::get_if<Header>(&item.content)) {
    format_ = std::max(format_, header->format);
  } else if (const auto* other = std::get_if<OtherVersion>(&item.content)) {
    throw std::invalid_argument(name_ + " line " + std::to_string(stretch->line) +
                                " has checkpoint format version " + std::to_string(other->version) +
                                ", and this release reads versions 1 to " +
                                std::to_string(format_version));
  }
  return item;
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
  return is_unstarted() || std::ranges::any_of(held_, [&](const HeldRecord& held) {
           throw_if_stopped(stop_);
           return seal.fits(held.stored);
         });
}

void Reader::require(const Header& header) const {
  if (belongs_to(header)) return;
  if (header_) throw std::invalid_argument(name_ + " " + difference(*header_, header));
  throw std::invalid_argument(name_ +
                              " line 1 is not an intact header, and the records are not of " +
                              describe(header.problem) + " on the " + header.method() + " engine");
}

const Header& Reader::required_header() const {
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
  require(wanted);  // before planning, which takes a while for a large board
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

void Reader::read_into(Ledger& ledger, const NoticeSink& notice) {
  const Plan& plan = ledger.plan();
  const Header expected = Header::of(plan);
  require(expected);
  const Seal seal(expected);
  const std::uint32_t file = ledger.add_file(path_);
  const auto take = [&](const StoredRecord& stored, std::uint64_t line, std::string_view text) {
    throw_if_stopped(stop_);
    if (!seal.fits(stored, text)) return damage_.add(line, "its checksum does not match");
    const Record& record = stored.record;
    if (record.task >= plan.task_count() || stored.piece != plan.piece(record.task)) {
      return damage_.add(line, "the plan has no such task");
    }
    ledger.add(record, {file, line});
    history_.add(record);
    if (stored.provenance) ledger.add_run(record.run, *stored.provenance);
  };
  for (const HeldRecord& held : held_) take(held.stored, held.line, {});
  while (const std::optional<Item> item = next()) {
    if (const auto* stored = std::get_if<StoredRecord>(&item->content)) {
      take(*stored, item->stretch.line, item->stretch.text);
    }
    // Files that were joined end to end repeat their headers.
    if (const auto* header = std::get_if<Header>(&item->content); header && *header != expected) {
      throw std::invalid_argument(name_ + " from line " + std::to_string(item->stretch.line) + " " +
                                  difference(*header, expected));
    }
  }
  if (!notice) return;
  damage_.tell(name_, notice);
  if (torn_ && !ends_with_announcement_) {
    notice({Notice::Kind::damage,
            name_ + " line " + std::to_string(torn_->line) + " is unfinished and left out"});
  }
}

std::optional<std::uint64_t> Reader::torn_offset() const {
  if (!torn_) return std::nullopt;
  return torn_->offset;
}

}  // namespace nqueens::checkpoint
