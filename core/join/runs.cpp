#include "core/join/runs.hpp"

#include <span>

namespace nqueens::join {
namespace {

class RunSorter {
 public:
  explicit RunSorter(std::size_t rows) : by_row_(rows) {}

  void sort(std::span<Entry> entries, Pass& pass) {
    for (std::vector<Entry>& runs : by_length_) runs.clear();
    for (const Entry entry : entries) {
      Run& run = by_row_[row_of(entry)];
      run.entries[run.length++] = entry;
      if (run.length == longest_run) close(run);
    }
    for (const Entry entry : entries) {
      if (Run& run = by_row_[row_of(entry)]; run.length > 0) close(run);
    }
    auto next = entries.begin();
    for (std::size_t length = longest_run; length > 0; --length) {
      next = std::ranges::copy(by_length_[length], next).out;
      if (length > 1)
        pass.in_runs[length - 2] = static_cast<std::uint32_t>(by_length_[length].size());
    }
  }

 private:
  struct Run {
    std::array<Entry, longest_run> entries;
    std::uint32_t length;
  };

  void close(Run& run) {
    std::vector<Entry>& runs = by_length_[run.length];
    for (std::size_t i = 0; i < run.length; ++i) runs.push_back(run.entries[i]);
    run.length = 0;
  }

  std::vector<Run> by_row_;
  std::array<std::vector<Entry>, longest_run + 1> by_length_;
};

}  // namespace

void sort_into_runs(Program& program) {
  Entry largest = 0;
  for (const Entry entry :
       std::span(program.entries).first(program.entries.size() - entries_ahead)) {
    largest = std::max(largest, entry);
  }
  RunSorter sorter(row_of(largest) + 1);
  Entry* next = program.entries.data();
  for (Pass& pass : program.passes) {
    sorter.sort({next, pass.entries}, pass);
    next += pass.entries;
  }
}

}  // namespace nqueens::join
