// Reads one checkpoint in one pass, keeping every intact record whatever surrounds it.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <utility>

#include "nqueens/options.hpp"
#include "parallel/checkpoint/history.hpp"
#include "parallel/checkpoint/scanner.hpp"

namespace nqueens::checkpoint {

// The file is intact, but is of another board, symmetry or engine.
struct OtherCount : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

// Throws std::invalid_argument for a file that is not a checkpoint or cannot be read, and
// Cancelled on a stop request.
class Reader {
 public:
  // Reads as far as the first intact header. The arguments are those of a Scanner.
  Reader(const std::filesystem::path& path, const std::stop_token& stop, int descriptor = -1);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool has_header() const { return header_.has_value(); }

  // Throws std::invalid_argument, saying what to do, if the file has no intact header.
  [[nodiscard]] const Header& header() const;

  // Whether the file is empty, or ends inside its header.
  [[nodiscard]] bool is_unstarted() const { return !header_ && unchecked_.empty(); }

  // The plan that the file follows, whatever this release would choose for a new count. The
  // problem and the symmetry must be the file's, and so must the engine unless it is automatic.
  [[nodiscard]] std::unique_ptr<Plan> make_plan(const Problem& problem, Engine engine,
                                                std::optional<Turn> symmetry = {}) const;

  // Reads the rest. The file must belong to the ledger's plan. Damage goes to `notice`, by line.
  History read_into(Ledger& ledger, const NoticeSink& notice);

  // After read_into: where the torn line or announcement that ends the file starts, if there is
  // one.
  [[nodiscard]] std::optional<std::uint64_t> torn_offset() const { return torn_offset_; }

 private:
  // False at the end of the file.
  bool read_stretch();
  void take_header(const Header& header, std::uint64_t line);
  void note_damage(std::uint64_t line, const char* cause);
  void tell_damage(const NoticeSink& notice) const;
  [[noreturn]] void refuse_as_foreign() const;

  // If the header is damaged, the records' checksums still tell what it was.
  [[nodiscard]] bool belongs_to(const Header& header) const;
  [[nodiscard]] std::unique_ptr<Plan> plan_of_records(const Problem& problem, Engine engine) const;

  // Throws std::invalid_argument, saying how they differ, unless the file belongs to the header.
  void require(const Header& header) const;

  std::string name_;
  std::stop_token stop_;
  Scanner scanner_;
  History history_;
  std::string opening_;  // the first stretch, which says why a file is not ours
  std::optional<Header> header_;

  // Records with their line numbers. Those before the header wait here until the plan is known.
  std::deque<std::pair<StoredRecord, std::uint64_t>> unchecked_;

  std::map<std::uint64_t, const char*> damage_;  // the causes, by line, for the first few lines
  std::uint64_t damaged_lines_ = 0;
  std::uint64_t last_damaged_line_ = 0;
  std::uint64_t torn_line_ = 0;
  std::optional<std::uint64_t> torn_offset_;
};

}  // namespace nqueens::checkpoint
