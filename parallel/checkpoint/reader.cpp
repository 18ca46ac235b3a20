#include "parallel/checkpoint/reader.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "core/engines.hpp"

namespace nqueens::checkpoint {
namespace {

// A file that shows nothing of ours in this many stretches is refused without reading the rest.
constexpr std::size_t patience = 256;

// More than any engine has. Asking for a version that does not exist costs nothing.
constexpr int most_plan_versions = 16;

std::unique_ptr<std::istream> open_input(const std::filesystem::path& path) {
  auto input = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (*input) return input;
  const std::string cause = std::generic_category().message(errno);
  throw std::invalid_argument("cannot read " + quoted_name(path) + ": " + cause);
}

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
  if (found.engine != wanted.engine) {
    return "is a checkpoint of the " + std::string(engine_name(found.engine)) + " engine, not of " +
           std::string(engine_name(wanted.engine));
  }
  const auto plan = [](const Header& header) {
    return "plan " + std::to_string(header.plan_version) + " with " + std::to_string(header.tasks) +
           " tasks";
  };
  return "follows " + plan(found) + ", not " + plan(wanted) +
         ": to make a new shard follow an older file's plan, start it from a copy of that file's "
         "first line";
}

// Why the record must not be summed, or nothing.
std::optional<std::string_view> fault(const StoredRecord& stored, const Plan& plan,
                                      std::uint32_t header_checksum) {
  if (stored.checksum != checksum(stored.record, stored.piece, header_checksum)) {
    return "its checksum does not match";
  }
  const TaskId task = stored.record.task;
  if (task >= plan.task_count() || stored.piece != plan.piece(task)) {
    return "the plan has no such task";
  }
  return std::nullopt;
}

// One notice for each damaged line, up to a screenful.
class DamageReport {
 public:
  DamageReport(const std::string& file, const NoticeSink& notice) : file_(file), notice_(notice) {}

  void add(std::uint64_t line, std::string_view cause) {
    if (std::exchange(last_line_, line) == line || ++lines_ > most_listed) return;
    say(" line " + std::to_string(line) + " is damaged and left out: " + std::string(cause));
  }

  void finish(const std::optional<Stretch>& torn) const {
    if (lines_ > most_listed) {
      say(" has " + std::to_string(lines_ - most_listed) + " more damaged lines, up to line " +
          std::to_string(last_line_));
    }
    if (torn) say(" line " + std::to_string(torn->line) + " is unfinished and left out");
  }

 private:
  static constexpr std::uint64_t most_listed = 20;

  void say(const std::string& text) const {
    if (notice_) notice_(file_ + text);
  }

  const std::string& file_;
  const NoticeSink& notice_;
  std::uint64_t lines_ = 0;
  std::uint64_t last_line_ = 0;
};

}  // namespace

std::string quoted_name(const std::filesystem::path& path) { return '\'' + path.string() + '\''; }

Reader::Reader(std::unique_ptr<std::istream> input, std::string name, std::stop_token stop)
    : input_(std::move(input)), name_(std::move(name)), stop_(std::move(stop)), scanner_(*input_) {
  find_header();
}

Reader::Reader(const std::filesystem::path& path, std::stop_token stop)
    : Reader(open_input(path), quoted_name(path), std::move(stop)) {}

void Reader::find_header() {
  bool has_records = false;
  while (std::optional<Item> item = next()) {
    if (const auto* header = std::get_if<Header>(&item->content)) {
      header_ = *header;
      return;
    }
    has_records = has_records || std::holds_alternative<StoredRecord>(item->content);
    held_.push_back(std::move(*item));
    if (!has_records && held_.size() > patience) refuse_as_foreign();
  }
  if (!has_records && !(held_.empty() && opens_like_a_header(opening_))) refuse_as_foreign();
}

std::optional<Reader::Item> Reader::next() {
  throw_if_stopped(stop_);
  std::optional<Stretch> stretch;
  try {
    stretch = scanner_.next();
  } catch (const std::ios::failure& error) {
    throw std::invalid_argument("cannot read " + name_ + ": " + error.code().message());
  }
  if (!stretch) return std::nullopt;
  if (opening_.empty()) opening_ = stretch->text;
  if (stretch->torn) {
    torn_ = std::move(stretch);
    return std::nullopt;
  }
  Item item{parse_line(stretch->text), stretch->line};
  if (const auto* other = std::get_if<OtherVersion>(&item.content)) {
    throw std::invalid_argument(name_ + " line " + std::to_string(item.line) +
                                " has checkpoint format version " + std::to_string(other->version) +
                                ", and this release reads version " +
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
  const std::uint32_t header_checksum = checksum(header);
  return is_unstarted() || std::ranges::any_of(held_, [&](const Item& item) {
           const auto* stored = std::get_if<StoredRecord>(&item.content);
           return stored != nullptr &&
                  stored->checksum == checksum(stored->record, stored->piece, header_checksum);
         });
}

void Reader::require(const Header& header) const {
  if (belongs_to(header)) return;
  if (header_) throw std::invalid_argument(name_ + " " + difference(*header_, header));
  throw std::invalid_argument(
      name_ + " line 1 is not an intact header, and the records are not of " +
      describe(header.problem) + " on the " + std::string(engine_name(header.engine)) + " engine");
}

std::unique_ptr<Plan> Reader::make_plan(const Problem& problem, Engine engine) const {
  if (is_unstarted()) return nqueens::make_plan(problem, engine, {.stop = stop_});
  if (!header_) return plan_of_records(problem, engine);
  Header wanted = *header_;
  wanted.problem = problem;
  if (engine != Engine::automatic) wanted.engine = engine;
  require(wanted);  // before planning, which takes a while for a large board
  try {
    return nqueens::make_plan(problem, wanted.engine,
                              {.version = static_cast<int>(wanted.plan_version), .stop = stop_});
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
  const Header expected = Header::of(ledger.plan());
  require(expected);
  const std::uint32_t header_checksum = checksum(expected);
  const std::uint32_t file = ledger.add_file(name_);
  DamageReport damage(name_, notice);
  const auto take = [&](const Item& item) {
    if (const auto* stored = std::get_if<StoredRecord>(&item.content)) {
      if (const auto cause = fault(*stored, ledger.plan(), header_checksum)) {
        return damage.add(item.line, *cause);
      }
      return ledger.add(stored->record, {file, item.line});
    }
    const auto* header = std::get_if<Header>(&item.content);
    if (header == nullptr) return damage.add(item.line, "it is not an intact header or record");
    if (*header != expected) {  // files that were joined end to end repeat theirs
      throw std::invalid_argument(name_ + " from line " + std::to_string(item.line) + " " +
                                  difference(*header, expected));
    }
  };
  for (const Item& item : held_) take(item);
  while (const std::optional<Item> item = next()) take(*item);
  damage.finish(torn_);
}

std::optional<std::uint64_t> Reader::torn_offset() const {
  if (!torn_) return std::nullopt;
  return torn_->offset;
}

}  // namespace nqueens::checkpoint
