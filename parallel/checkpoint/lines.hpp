// The kinds of line in a checkpoint. docs/checkpoint-format.md is their specification.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "core/plan.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::checkpoint {

// Version 2 adds to each record the run that made it.
inline constexpr std::uint64_t format_version = 2;
inline constexpr std::string_view header_opening = R"({"format":"nqueens-checkpoint")";

struct Header {
  Problem problem;
  Engine engine = Engine::dfs;
  std::uint32_t plan_version = 0;
  TaskId tasks = 0;
  std::uint64_t format = format_version;
  std::optional<Turn> symmetry = {};

  // What the file has under "engine": the engine's name, or the turn's for a symmetric count.
  [[nodiscard]] std::string method() const;

  // If not, no other member has been read.
  [[nodiscard]] bool has_known_format() const { return format >= 1 && format <= format_version; }

  static Header of(const Plan& plan);

  // Equal headers are of the same count, in whichever format.
  friend bool operator==(const Header& left, const Header& right) {
    return left.problem == right.problem && left.engine == right.engine &&
           left.plan_version == right.plan_version && left.tasks == right.tasks &&
           left.symmetry == right.symmetry;
  }
};

// Drawn at random as a run starts.
using RunId = std::uint64_t;
inline constexpr RunId no_run = 0;  // a record of format version 1

// 16 hexadecimal digits, or "" for no_run.
std::string run_name(RunId run);

struct Record {
  TaskId task = 0;
  Count value;
  std::uint64_t busy_us = 0;  // the task's CPU time
  std::uint64_t wall_us = 0;  // since the previous record, so that these add up to the wall time
  RunId run = no_run;

  friend std::strong_ordering operator<=>(const Record&, const Record&) = default;
};

// A record as a line has it. It is well formed, but checking it takes the header and the plan.
struct StoredRecord {
  Record record;
  Piece piece;
  std::unique_ptr<const Provenance> provenance;  // of its run, if this line carries it
  std::uint32_t checksum = 0;
};

// The checksums of one count's records. Each continues the header's checksum, so a record fits no
// other problem or plan. For this the header is written in the record's own version of the format,
// so the record stays valid in a file of either version.
class Seal {
 public:
  explicit Seal(Header header);

  [[nodiscard]] bool fits(const StoredRecord& stored) const;

  // Ends with a newline. An empty provenance is left out.
  [[nodiscard]] std::string format_line(const Record& record, const Piece& piece,
                                        const Provenance& provenance = {}) const;

 private:
  [[nodiscard]] std::uint32_t checksum(const Record& record, std::string_view body) const;

  std::uint32_t without_run_ = 0;
  std::uint32_t with_run_ = 0;
};

// Ends with a newline.
std::string format_line(const Header& header);

// Turns the records that go into one file into lines. A run's provenance goes with its first two
// records: with all of them it would double the file, and with one a damaged line would lose it.
class RecordWriter {
 public:
  explicit RecordWriter(const Plan& plan) : plan_(plan), seal_(Header::of(plan)) {}

  std::string line(const Record& record, const Provenance& provenance);

 private:
  const Plan& plan_;
  Seal seal_;
  std::map<RunId, std::uint64_t> written_;
};

// A run names itself on its first record, which may be minutes away. Until then the file ends with
// an announcement: the same keys in an object that is left open. Readers of every release take
// that for a torn line, and the first record replaces it.
struct Announcement {
  Provenance run;
};

std::string format_line(const Announcement& announcement);

struct Unreadable {};

using Line = std::variant<Unreadable, Header, StoredRecord, Announcement>;

// A header comes back only with a correct checksum.
Line parse_line(std::string_view text);

// Eight hexadecimal digits that tell one problem from another, for naming a file.
std::string fingerprint(const Problem& problem);

// Whether JSON can hold it.
bool is_utf8(const std::string& text);

// "n = 12", or "a puzzle of n = 12".
std::string describe(const Problem& problem);

}  // namespace nqueens::checkpoint
