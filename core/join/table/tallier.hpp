// Fills strips of a job's tables by the tally, which is quick where many placements match.
// plain_tally.hpp is the same method in one page of scalar code: read that first.
//
// The obvious way is to make all the slabs of the index and keep them. But each further row of the
// prefix, which makes matching about twice as fast, needs several times the memory. So nothing is
// kept: slabs are made when they are needed, used by a whole group of streams, and dropped.
//
//     for each group of streams, and each chunk of its program
//       for each stretch of the index, which is small enough to be sieved within the caches
//         for each leaf: sieve the stretch, make slabs, and run the instructions
#pragma once

#include <random>

#include "core/join/cost/model.hpp"
#include "core/join/table/compiler.hpp"
#include "core/join/table/index.hpp"
#include "core/join/table/matcher.hpp"
#include "core/join/table/table_writer.hpp"

namespace nqueens::join {

class Tallier {
 public:
  Tallier(const Kernels& kernels, Limits limits, const TableOverrides& overrides);

  void fill(const Job& job, std::span<const std::size_t> strips, Tables tables,
            const std::stop_token& stop);

  // The seconds that `fill` would take, scaled up from a random sample. The tables are spoilt.
  double sample_seconds(const Job& job, std::span<const std::size_t> strips, Tables tables,
                        std::mt19937_64& random, const std::stop_token& stop);

 private:
  // Neighbouring tasks often stream the same rows, so small programs are kept.
  struct Compiled {
    Side side;
    std::vector<Stream> streams;
    double index_size;  // that the groups were chosen for
    std::vector<Group> groups;

    // Keeping a program costs time, so it waits for the second use. But if the one that this
    // replaces was reused, this one probably will be too, and is kept from its first use.
    bool follows_reuse;
    bool is_reused = false;
    std::vector<Program> programs = {};  // for the first groups, as many as fit
    std::size_t bytes = 0;
  };

  Compiled& compiled_for(const Job& job, std::size_t strips, Tables tables);
  void run_group(Compiled& compiled, std::size_t number, const std::stop_token& stop,
                 const Compiler::Consumer& run);
  [[nodiscard]] std::size_t end_of_stretch(std::size_t first, std::size_t last) const;
  void tally(const Program& program, const Group& group, std::size_t first, std::size_t last,
             const std::stop_token& stop);

  const Kernels& kernels_;
  Limits limits_;
  TableOverrides overrides_;
  PlacementMaker maker_;
  Index index_;
  Compiler compiler_;
  Matcher matcher_;
  TableWriter writer_;
  std::vector<Compiled> recent_;  // the newest last, one for each colour
};

}  // namespace nqueens::join
