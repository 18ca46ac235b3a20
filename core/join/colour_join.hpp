// Fills one colour's tables.
//
// The obvious way is to make all the slabs of the index and keep them. But each further row of the
// prefix, which makes matching about twice as fast, needs several times the memory. So nothing is
// kept: slabs are made when they are needed, used by a whole group of streams, and dropped.
//
//     for each group of streams, and each part of its program
//       for each stretch of the index              what is sieved from it fits in the caches
//         for each leaf                            sieve the stretch, make slabs, run the entries
//
// The tally's stretches are blocks of a stored index. The probe's index can have millions of
// placements and is never stored. A stretch of it is made afresh for each placement of the prefix's
// first rows, on the squares that those queens leave free, which is quicker than sieving the whole.
#pragma once

#include <random>

#include "core/join/compiler.hpp"
#include "core/join/index.hpp"
#include "core/join/matcher.hpp"
#include "core/join/model.hpp"
#include "core/join/table_writer.hpp"

namespace nqueens::join {

// What is larger than its room is done in parts.
struct Room {
  std::size_t index;    // placements that the tally stores
  std::size_t stretch;  // placements
  std::size_t program;  // bytes
};

class ColourJoin {
 public:
  ColourJoin(const Kernels& kernels, Room room, const Steering& steering);

  void fill(const Job& job, Tables tables, const std::stop_token& stop);

  // Times a random part of the job. Returns the seconds for each cycle that the model expects.
  double sample(const Job& job, Tables tables, std::mt19937_64& random,
                const std::stop_token& stop);

 private:
  // Neighbouring tasks often stream the same rows, so small programs are kept.
  struct Compiled {
    Side side;
    std::vector<Stream> streams;
    double index_size;  // that the tactics were chosen for
    Tactics tactics;
    bool follows_reuse;  // the evicted one was reused, so these are kept from their first use
    bool is_reused = false;
    std::vector<Program> programs = {};  // for the first so many groups
    std::size_t bytes = 0;
  };

  Compiled& compiled_for(const Job& job, Tables tables);
  void run_group(Compiled& compiled, std::size_t number, const std::stop_token& stop,
                 const Compiler::Consumer& run);
  [[nodiscard]] std::size_t end_of_stretch(std::size_t first, std::size_t last) const;
  void tally(const Program& program, const Group& group, std::size_t first, std::size_t last,
             const std::stop_token& stop);
  void probe(const Job& job, Tables tables, const Program& program, const Group& group,
             const std::stop_token& stop);

  const Kernels& kernels_;
  Room room_;
  Steering steering_;
  PlacementMaker maker_;
  Index index_;
  Compiler compiler_;
  Matcher matcher_;
  TableWriter writer_;
  std::vector<Compiled> recent_;  // the newest last, one for each colour
};

}  // namespace nqueens::join
