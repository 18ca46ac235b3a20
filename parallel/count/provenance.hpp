// What a run tells a checkpoint about itself, so that each record can be traced to it.
#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "core/simd/target.hpp"
#include "nqueens/long_counts.hpp"
#include "parallel/checkpoint/ledger.hpp"

namespace nqueens {

struct Machine {
  std::string host;
  std::string cpu;
  std::string simd;

  friend bool operator==(const Machine&, const Machine&) = default;
};

Machine this_machine(Simd simd);

// Throws std::invalid_argument unless it is UTF-8 of at most max_label_size bytes.
void validate_label(const std::string& label);

// "2026-03-01T09:30:00Z", as Provenance::date has it. Nothing for any other text.
std::optional<std::time_t> parse_utc_date(const std::string& date);

// The runs that one start of a count makes. There is one for each machine that takes part.
//
// A run's date plus the wall times of its records must give the time of its last record. Those wall
// times leave out a suspend, so when the computer has been asleep the book begins new runs.
class RunBook {
 public:
  // An empty label stands for each machine's name.
  RunBook(std::string label, std::string shard, Simd simd, std::time_t began);

  // The run of a task that ended on `machine`, or here if that is null. It ended `seconds` after
  // the previous task, and at `now` by the calendar.
  checkpoint::RunId run_of_record(const Machine* machine, double seconds, std::time_t now);

  // Gives the ledger the provenance of each run that is new since the last call. That is put off
  // until a file needs it, because finding the CPU's name takes longer than a small count.
  void describe_in(checkpoint::Ledger& ledger);

  // What is known before any machine has finished a task. The label is empty unless one was given.
  [[nodiscard]] Provenance announcement() const;

 private:
  struct Run {
    checkpoint::RunId id;
    std::time_t began;
    std::optional<Machine> machine;  // nothing for this one
  };

  std::string label_;
  std::string shard_;
  Simd simd_;
  std::time_t began_;
  double seconds_ = 0;  // the wall times of the records since then
  std::vector<Run> runs_;
  std::size_t described_ = 0;  // of those
};

}  // namespace nqueens
