// The weighted solutions of some row sets a × some row sets b, with vectors and in bounded memory.
#pragma once

#include <optional>
#include <span>

#include "core/join/kernels/kernels.hpp"
#include "core/join/split.hpp"
#include "core/join/stream_cache.hpp"
#include "nqueens/count.hpp"

namespace nqueens::join {

// Overrides for tests and benchmarks, which must reach every path. None changes a value.
struct Tuning {
  std::optional<int> depth = {};
  std::optional<std::size_t> least_fill = {};  // 1 only tallies; more than the lanes only probes
  int windows = 1;                             // at least
  std::uint16_t overflow_from = Table::saturated;  // entries this large count as lost
};

// One thread's scratch memory.
class TileJoin {
 public:
  TileJoin(int n, Simd simd, std::uint64_t memory, StreamCache& cache, Tuning tuning = {});

  // Throws Cancelled, or ResourceError if the memory would not hold a single cell's placements.
  Count value(const Tile& tile, const std::stop_token& stop);

 private:
  // For one colour.
  struct Work {
    Work(const Kernels& kernels, SlabPool& pool, int n) : index(kernels, pool, n) {}

    std::vector<int> depths;                          // for each a
    std::array<std::size_t, max_lines> least_fill{};  // for each depth
    Index index;
    JoinScratch scratch;
    Table table;
    DotSide dot;
  };

  Count value_in_parts(const Tile& tile, const std::stop_token& stop);
  void split_further(const Tile& tile);
  [[nodiscard]] std::size_t first_cell(const Tile& tile, int parity, int beyond = 0) const;
  [[nodiscard]] CellWindow cells(const Tile& tile, int colour, int row_parity, Rank a) const;
  void choose_depths(const Tile& tile);
  void prepare_streams(const Tile& tile, const std::stop_token& stop);
  Count value_with(const Tile& tile, Rank b, const std::stop_token& stop);
  void fill_table(int colour, const Stream& stream, const std::stop_token& stop);
  void line_up(const Tile& tile, int colour, Rank a, const Stream& opposite);
  [[nodiscard]] Count exact_dot(const Tile& tile, Rank a, Rank b,
                                const std::stop_token& stop) const;

  Kernels kernels_;
  Budget budget_;
  Tuning tuning_;
  StreamCache& cache_;
  PlacementMaker maker_;
  SlabPool pool_;
  std::array<Work, 2> work_;
  std::span<const Rank> band_;  // the row sets a that split_ is for
  Split split_{};
  int window_ = 0;  // c's window × split_.windows + d's
  std::optional<StreamCache::Key> key_;
  std::shared_ptr<StreamSet> streams_;
};

}  // namespace nqueens::join
