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

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "parallel/count/provenance.hpp"
#include "parallel/mpi/world.hpp"
#include "parallel/run/runner.hpp"

// nlohmann_json finds each type's conversions in that type's own namespace.
namespace nqueens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, n, allowed, rows, columns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, host, cpu, simd)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Options, threads, memory, simd)

inline void to_json(nlohmann::json& json, const TaskResult& result) {
  json = {result.task, result.value.high(), result.value.low(), result.time.seconds,
          result.time.cpu_seconds};
}

inline void from_json(const nlohmann::json& json, TaskResult& result) {
  json.at(0).get_to(result.task);
  result.value = Count(json.at(1).get<std::uint64_t>(), json.at(2).get<std::uint64_t>());
  json.at(3).get_to(result.time.seconds);
  json.at(4).get_to(result.time.cpu_seconds);
}

}  // namespace nqueens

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

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, problem, engine, plan_version, tasks, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Report, results, machine, threads, tasks_wanted, cost_wanted,
                                   ending, error)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Grant, tasks, exhausted, stop)

template <typename Message>
Bytes encode(const Message& message) {
  return nlohmann::json::to_cbor(message);
}

template <typename Message>
Message decode(const Bytes& bytes) {
  try {
    // libc++ has no character traits for unsigned bytes, which older nlohmann_json asks for.
    const auto* const start = reinterpret_cast<const char*>(bytes.data());
    return nlohmann::json::from_cbor(start, start + bytes.size()).get<Message>();
  } catch (const nlohmann::json::exception&) {
    throw std::invalid_argument(
        "a rank's message makes no sense: run one release on every machine");
  }
}

}  // namespace nqueens::mpi
