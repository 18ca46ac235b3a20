#include "parallel/mpi/messages.hpp"

#include <nlohmann/json.hpp>
#include <stdexcept>

// nlohmann_json finds each type's conversions in that type's own namespace.
namespace nqueens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, n, allowed, rows, columns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, host, cpu, simd)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Options, threads, memory, simd)

void to_json(nlohmann::json& json, const TaskResult& result) {
  json = {result.task, result.value.high(), result.value.low(), result.time.seconds,
          result.time.cpu_seconds};
}

void from_json(const nlohmann::json& json, TaskResult& result) {
  json.at(0).get_to(result.task);
  result.value = Count(json.at(1).get<std::uint64_t>(), json.at(2).get<std::uint64_t>());
  json.at(3).get_to(result.time.seconds);
  json.at(4).get_to(result.time.cpu_seconds);
}

}  // namespace nqueens

namespace nqueens::mpi {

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

template Bytes encode(const Job&);
template Bytes encode(const Report&);
template Bytes encode(const Grant&);
template Job decode(const Bytes&);
template Report decode(const Bytes&);
template Grant decode(const Bytes&);

}  // namespace nqueens::mpi
