// Says which tables each round of a part needs, and where they lie.
//
//            indexed        streamed
//     white  b on d         a on c
//     black  not b, not c   not a, not d
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/join/job.hpp"
#include "core/join/plan/crowding.hpp"
#include "core/join/sum/fold.hpp"
#include "core/join/sum/split.hpp"
#include "core/join/sum/spot_check.hpp"

namespace nqueens::join {

// Neighbouring tasks mostly ask for the same buckets. Equal lists are then one object, by which the
// join knows that it has seen a job's streams before.
class BucketLists {
 public:
  std::shared_ptr<const BucketList> of(std::vector<LineSet> sets, int columns);

 private:
  std::vector<std::shared_ptr<const BucketList>> recent_;  // the newest last
};

class Schedule {
 public:
  struct Work {
    std::vector<std::size_t> terms;  // those that can add anything, by their number in the sum
    std::array<Job, 2> jobs;         // by colour; a job with no streams has nothing to do
  };

  Schedule(const Sum& sum, const Part& part, bool shares_tables, BucketLists& lists);

  // Rounds must come in order, and each job must be done, since later rounds rely on its tables.
  Work work_for(const Round& round);

  [[nodiscard]] std::size_t table_rows(int colour) const { return rows_[colour]; }
  [[nodiscard]] std::size_t table_size(int colour) const {
    return Tables::size(rows_[colour], indexed_[colour]->sets.size());
  }

  // The room that `whole_table` needs.
  [[nodiscard]] std::size_t unfolded_size(int colour) const;

  // A term's table, with the part's sets for its rows and columns, and the rows that it has.
  TermTable whole_table(int colour, std::size_t term, Tables tables, void* room);

 private:
  // A colour's rows, moved up against the top of the board. Moving all its queens up or down
  // changes no attack among them, so rounds with equal patterns have equal tables.
  struct RowPattern {
    std::uint32_t rows = 0;
    int b_parity = -1;

    friend bool operator==(const RowPattern&, const RowPattern&) = default;
  };

  struct Slot {
    Stream stream;
    RowPattern held;  // by the table that is there now
  };

  [[nodiscard]] std::span<const ColumnSet> streamed_sets(int colour) const {
    return colour == white ? part_.c : part_.d;
  }
  [[nodiscard]] Job empty_job(int colour, const Round& round) const;

  const Sum& sum_;
  const Part& part_;
  bool shares_tables_;
  Crowding crowding_;
  std::array<std::shared_ptr<const BucketList>, 2> indexed_, streamed_;
  std::vector<Fold> folds_;  // by colour, if the part is folded
  std::array<std::size_t, 2> rows_{};
  std::vector<std::array<Slot, 2>> slots_;
};

}  // namespace nqueens::join
