// Each message lists its fields once, in `fields`, for both the writer and the reader.
#include "parallel/mpi/messages.hpp"

#include <bit>
#include <type_traits>

namespace nqueens::mpi {
namespace {

void fields(auto& visit, Job& job) {
  checkpoint::Header& plan = job.plan;
  visit(plan.problem.n, plan.engine, plan.plan_version, plan.tasks);
  for (std::uint32_t& row : plan.problem.allowed) visit(row);
  visit(job.options.threads, job.options.memory, job.options.simd);
}

void fields(auto& visit, TaskResult& result) { visit(result.task, result.value, result.seconds); }

void fields(auto& visit, Report& report) {
  visit(report.results, report.threads, report.tasks_wanted, report.cost_wanted, report.ending,
        report.error);
}

void fields(auto& visit, Grant& grant) { visit(grant.tasks, grant.exhausted, grant.stop); }

template <typename Value>
concept Sequence = requires(Value value) { value.resize(0); };

struct Writer {
  Words words;

  void operator()(auto&... values) { (write(values), ...); }

  template <typename Value>
  void write(Value& value) {
    if constexpr (std::is_same_v<Value, double>) {
      words.push_back(std::bit_cast<std::uint64_t>(value));
    } else if constexpr (std::is_scalar_v<Value>) {
      words.push_back(static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_same_v<Value, Count>) {
      words.insert(words.end(), {value.high(), value.low()});
    } else if constexpr (Sequence<Value>) {
      words.push_back(value.size());
      for (auto& element : value) write(element);
    } else {
      fields(*this, value);
    }
  }
};

struct Reader {
  const Words& words;
  std::size_t position = 0;

  void operator()(auto&... values) { (read(values), ...); }

  std::uint64_t next() { return words.at(position++); }

  template <typename Value>
  void read(Value& value) {
    if constexpr (std::is_same_v<Value, double>) {
      value = std::bit_cast<double>(next());
    } else if constexpr (std::is_scalar_v<Value>) {
      value = static_cast<Value>(next());
    } else if constexpr (std::is_same_v<Value, Count>) {
      const std::uint64_t high = next();
      value = Count(high, next());
    } else if constexpr (Sequence<Value>) {
      value.resize(next());
      for (auto& element : value) read(element);
    } else {
      fields(*this, value);
    }
  }
};

}  // namespace

template <typename Message>
Words encode(Message message) {
  Writer writer;
  writer.write(message);
  return std::move(writer.words);
}

template <typename Message>
Message decode(const Words& words) {
  Message message;
  Reader{words}.read(message);
  return message;
}

template Words encode(Job);
template Words encode(Report);
template Words encode(Grant);
template Job decode(const Words&);
template Report decode(const Words&);
template Grant decode(const Words&);

}  // namespace nqueens::mpi
