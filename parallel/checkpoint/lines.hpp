// The two kinds of line in a checkpoint. docs/checkpoint-format.md is their specification.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "core/plan.hpp"

namespace nqueens::checkpoint {

inline constexpr std::uint64_t format_version = 1;
inline constexpr std::string_view header_opening = R"({"format":"nqueens-checkpoint")";

struct Header {
  Problem problem;
  Engine engine = Engine::dfs;
  std::uint32_t plan_version = 0;
  TaskId tasks = 0;

  static Header of(const Plan& plan);

  friend bool operator==(const Header&, const Header&) = default;
};

struct Record {
  TaskId task = 0;
  Count value;
  std::uint64_t busy_us = 0;  // one thread's time on the task
  std::uint64_t wall_us = 0;  // since the run's previous record, so that records add up to a run
};

// CRC-32 as zlib computes it, continuing from `previous`.
std::uint32_t crc32(std::string_view text, std::uint32_t previous = 0);

// A record's checksum continues its header's, so it fits no other problem or plan.
std::uint32_t checksum(const Header& header);
std::uint32_t checksum(const Record& record, const Piece& piece, std::uint32_t header_checksum);

// Each ends with a newline.
std::string format_line(const Header& header);
std::string format_line(const Record& record, const Piece& piece, std::uint32_t header_checksum);

// Well formed, but not yet checked: that takes the header.
struct StoredRecord {
  Record record;
  Piece piece;
  std::uint32_t checksum = 0;
};

struct Unreadable {};

struct OtherVersion {
  std::uint64_t version;
};

using Line = std::variant<Unreadable, OtherVersion, Header, StoredRecord>;

// A header comes back only with a correct checksum.
Line parse_line(std::string_view text);

// "n = 12", or "a puzzle of n = 12".
std::string describe(const Problem& problem);

}  // namespace nqueens::checkpoint
