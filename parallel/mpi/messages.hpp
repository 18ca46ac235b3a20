// What the ranks say to each other. A follower rank speaks first and waits for the answer, so at
// most one message is ever on its way between two ranks, and neither can block the other.
//
//     rank 0                    follower
//       Job        ------->                 once for each n; an empty packet instead means quit
//                  <-------     Report      results so far, and how much more it wants
//       Grant      ------->                 tasks, or that there are no more, or to stop
//                     ...
//                  <-------     Report      with an ending; it gets no answer
#pragma once

#include <string>
#include <vector>

#include "parallel/count/provenance.hpp"
#include "parallel/mpi/world.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens::mpi {

// Enough for a follower to make the same plan, and to see that it has.
struct Job {
  Problem problem;
  Engine engine = Engine::dfs;
  int plan_version = 0;
  TaskId tasks = 0;

  // Only the threads, memory and simd are sent. They are as the user gave them, and each rank
  // settles the defaults for its own machine.
  Options options;
};

// Why a follower has stopped working on a job. `none` means that it has not.
enum class Ending { none, done, signalled, bad_option, mismatch, failed };

struct Report {
  std::vector<TaskResult> results;
  Machine machine;  // that computed them
  int threads = 0;
  int tasks_wanted = 0;    // at least this many,
  double cost_wanted = 0;  // and more until their costs add up to this
  Ending ending = Ending::none;
  std::string error;
};

struct Grant {
  std::vector<TaskId> tasks;
  bool exhausted = false;  // there will be no more tasks
  bool stop = false;
};

// Defined for the three messages above, as CBOR. Decoding throws std::invalid_argument.
template <typename Message>
Bytes encode(const Message& message);
template <typename Message>
Message decode(const Bytes& bytes);

}  // namespace nqueens::mpi
