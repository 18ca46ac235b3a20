// Reads one checkpoint in one pass, keeping every intact record whatever surrounds it.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "nqueens/options.hpp"
#include "parallel/checkpoint/damage.hpp"
#include "parallel/checkpoint/history.hpp"
#include "parallel/checkpoint/ledger.hpp"
#include "parallel/checkpoint/scanner.hpp"

namespace nqueens::checkpoint {

// Throws std::invalid_argument for a file that is not a checkpoint or cannot be read, and
// Cancelled.
class Reader {
 public:
  // Both read as far as the first intact header. The first takes the path only as a name.
  Reader(ByteSource source, std::filesystem::path path, std::stop_token stop = {});
  Reader(const std::filesystem::path& path, const std::stop_token& stop);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::optional<Header>& header() const { return header_; }

  // The newest format of the headers read so far, or 0.
  [[nodiscard]] std::uint64_t format() const { return format_; }

  // Empty, or cut off inside the header: there is nothing to lose.
  [[nodiscard]] bool is_unstarted() const { return !header_ && held_.empty(); }

  // The plan that the file follows, whatever this release would choose for a new count. The
  // problem and the symmetry must be the file's, and so must the engine unless it is automatic.
  [[nodiscard]] std::unique_ptr<Plan> make_plan(const Problem& problem, Engine engine,
                                                std::optional<Turn> symmetry = {}) const;

  // The file's header. Throws std::invalid_argument, saying what to do, if it has none.
  [[nodiscard]] const Header& required_header() const;

  // Reads the rest. The file must belong to the ledger's plan. Damage goes to `notice`, by line.
  void read_into(Ledger& ledger, const NoticeSink& notice);

  // Complete after read_into.
  [[nodiscard]] const History& history() const { return history_; }

  // Where the torn last line or the announcement starts, once that has been reached.
  [[nodiscard]] std::optional<std::uint64_t> torn_offset() const;

 private:
  struct Item {
    Line content;
    Stretch stretch;
  };

  struct HeldRecord {
    StoredRecord stored;
    std::uint64_t line;
  };

  void find_header();
  std::optional<Item> next();
  [[noreturn]] void refuse_as_foreign() const;

  // If the header is damaged, the records' checksums still tell what it was.
  [[nodiscard]] bool belongs_to(const Header& header) const;

  // Throws std::invalid_argument, saying how they differ, unless the file belongs to the header.
  void require(const Header& header) const;

  [[nodiscard]] std::unique_ptr<Plan> plan_of_records(const Problem& problem, Engine engine) const;

  std::filesystem::path path_;
  std::string name_;
  std::stop_token stop_;
  Scanner scanner_;
  std::string opening_;  // the first stretch, which says why a file is not ours
  std::optional<Header> header_;
  std::uint64_t format_ = 0;
  std::deque<HeldRecord> held_;  // what came before the header
  DamageReport damage_;
  History history_;
  std::optional<Stretch> torn_;
  bool ends_with_announcement_ = false;
};

}  // namespace nqueens::checkpoint
