// One colour's join. It matches the placements on one set of rows, the *index*, with those on each
// of several others, the *streams*, and gives a table for each stream:
//
//     table[streamed bucket][indexed bucket] = the pairs of placements that share no diagonal
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/join/quarter.hpp"
#include "core/join/tables.hpp"

namespace nqueens::join {

// A *bucket* is all the placements that use one set of columns. This is its number in a BucketList.
using Bucket = std::uint16_t;
inline constexpr Bucket no_bucket = 0xFFFF;

// The column sets that a join is asked about. Placements on any others are dropped.
struct BucketList {
  BucketList(std::vector<LineSet> column_sets, int column_count)
      : columns(column_count),
        sets(std::move(column_sets)),
        bucket_of((std::size_t{1} << columns) + 1, no_bucket) {
    for (std::size_t bucket = 0; bucket < sets.size(); ++bucket) {
      bucket_of[sets[bucket]] = static_cast<Bucket>(bucket);
    }
  }

  int columns;
  std::vector<LineSet> sets;
  std::vector<Bucket> bucket_of;  // by column set, and one to spare
};

struct Stream {
  LineSet rows;           // at least two, and equally many in all streams of a job
  std::size_t buckets;    // how many are wanted, from the start of the list
  std::size_t first_row;  // of its table

  [[nodiscard]] std::size_t table_rows() const { return round_up(buckets, tile_rows); }

  friend bool operator==(const Stream&, const Stream&) = default;
};

struct Side {
  Quarter quarter;
  std::shared_ptr<const BucketList> buckets;

  friend bool operator==(const Side&, const Side&) = default;
};

struct Job {
  Side indexed;
  LineSet indexed_rows;
  Side streamed;
  std::vector<Stream> streams = {};   // in the order of their tables
  bool may_spoil_other_rows = false;  // the tables hold nothing else that is still needed

  // Whether reversing both sets of columns gives an equal entry, as on a plain board of odd size.
  bool has_mirror_images = false;

  // Whether later jobs are likely to have the same streams, as in version 1 of the plan.
  bool has_lasting_streams = false;

  [[nodiscard]] std::size_t strips() const {
    return divide_up(indexed.buckets->sets.size(), strip_width);
  }
};

// Streams that have some rows in common, the *prefix*. Each placement of the prefix rules out most
// of the index, and what is left is made into slabs once for the whole group.
struct Group {
  std::vector<QuarterRow> prefix;
  std::vector<Stream> streams;    // each has from 2 to 4 rows beyond the prefix
  std::size_t pairs_at_once = 0;  // whose masks fit in the L1 cache
  double nanoseconds = 0;         // as the model expects
};

inline constexpr int least_rows_after_prefix = 2;
inline constexpr int most_rows_after_prefix = 4;

// The memory for one job. What is larger is done a piece at a time.
struct Limits {
  std::size_t index;    // placements that the tally stores
  std::size_t stretch;  // placements that it sieves at once
  std::size_t program;  // bytes
  std::size_t counts;   // bytes, for growing
};

enum class Method {
  tally,  // counts matches in bulk, at a cost that does not depend on how many there are
  grow    // finds matches one by one, which is quicker where they are rare
};

}  // namespace nqueens::join
