#include "python/binding/module.hpp"

#include "nqueens/formats.hpp"

namespace nqueens::python {
namespace {

using Paths = std::vector<std::filesystem::path>;
using Seed = std::optional<std::uint64_t>;

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  const auto raise = [](const char* module, const char* type, const std::exception& error) {
    const nb::object message = to_python(std::string(error.what()));
    PyErr_SetObject(nb::module_::import_(module).attr(type).ptr(), message.ptr());
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const std::invalid_argument& error) {
    raise("builtins", "ValueError", error);
  } catch (const ResourceError& error) {
    raise("nqueens._errors", "ResourceError", error);
  } catch (const VerificationError& error) {
    raise("nqueens._errors", "VerificationError", error);
  } catch (const GaveUp& error) {
    raise("nqueens._errors", "GaveUp", error);
  }
}

void bind_jobs(nb::module_& module) {
  nb::class_<Options>(module, "Options")
      .def("__init__",
           [](Options* self, int threads, const std::string& engine, std::uint64_t memory,
              const std::string& checkpoint, const std::string& simd) {
             new (self) Options{.threads = threads,
                                .engine = parse_engine(engine),
                                .memory = memory,
                                .checkpoint = checkpoint,
                                .simd = simd};
           });
  nb::class_<Job>(module, "Job")
      .def("start", &Job::start)
      .def("wait", &Job::wait)
      .def("stop", &Job::stop)
      .def("take_events", &Job::take_events)
      .def("result", &Job::result);
}

void bind_limits(nb::module_& module) {
  module.attr("max_approximate_size") = max_approximate_size;
  module.attr("max_board_size") = max_board_size;
  module.attr("max_count_size") = max_count_size;
  module.attr("max_puzzle_bytes") = max_puzzle_bytes;
  module.attr("max_random_size") = max_random_size;
  module.attr("max_solve_size") = max_solve_size;
  module.attr("max_svg_boards") = max_svg_boards;
  module.attr("max_svg_size") = max_svg_size;
  module.attr("max_threads") = max_threads;
  module.def("usable_memory", &usable_memory);
  module.def("parse_size", [](const std::string& text, const std::string& name) {
    return parse_size(text, name);
  });
  module.def("parse_duration", [](const std::string& text, const std::string& name) {
    return parse_duration(text, name);
  });
}

std::optional<Solution> solve_plain(int n, Seed seed, const Options& options) {
  return seed ? random_solution(n, *seed, options.stop) : find_solution(n);
}

Approximation approximate(int n, double seconds, std::uint64_t seed, std::uint64_t replicas,
                          const Options& options) {
  return approximate_count(n, {seconds, seed, replicas}, options);
}

// The job takes the solutions with it, and leaves `roll` of no further use.
std::unique_ptr<Job> finish_roll_call(RollCall& roll) {
  return make_job([owned = std::make_shared<RollCall>(std::move(roll))](Channel& channel) {
    const RollCall::Result result = owned->finish(channel.options());
    return std::pair(result.missing, result.repeated);
  });
}

void bind_answers(nb::module_& module) {
  module.def("solve_plain", as_job<int, Seed>(solve_plain));
  module.def("complete_board", as_job<Board, Seed>(complete_board));
  module.def("solution_at", as_job<Board, Count>(solution_at));
  module.def("count_by_column", as_job<Board>(count_by_column));
  module.def("count_by_square", as_job<Board>(count_by_square));
  module.def("sample_solutions", as_job<Board, std::size_t, std::uint64_t>(sample_solutions));
  module.def("approximate_count", as_job<int, double, std::uint64_t, std::uint64_t>(approximate));
  nb::class_<RollCall>(module, "RollCall")
      .def(nb::init<Board>())
      .def("add", [](RollCall& roll, const Solution& columns) { return roll.add(columns); })
      .def("finish", &finish_roll_call);
}

// `Function` is run_count or estimate_count, which take the same arguments.
template <auto Function>
std::unique_ptr<Job> count_job(const Board& board, const std::optional<std::string>& shard,
                               const std::string& label, bool unique, bool verify,
                               std::optional<bool> by_quarter_turn) {
  CountJob job{.label = label, .unique = unique, .verify = verify};
  if (shard) job.shard = parse_shard(*shard);
  if (by_quarter_turn) job.symmetry = *by_quarter_turn ? Turn::quarter : Turn::half;
  return as_job<Board, CountJob>(Function)(board, job);
}

CountOutcome merge_files(const Paths& files, const std::string& output, bool unique, bool verify,
                         const Options& options) {
  return merge_checkpoints(files, {.output = output, .unique = unique, .verify = verify}, options);
}

std::unique_ptr<Job> audit_job(const Paths& paths, std::uint64_t sample, Seed seed,
                               const std::vector<std::uint32_t>& tasks) {
  return make_job([=](Channel& channel) {
    const auto announce = [&](const AuditForecast& next) { channel.post("forecast", defer(next)); };
    AuditReport report = audit_checkpoints(
        paths, {.sample = sample, .seed = seed, .tasks = tasks, .announce = announce},
        channel.options());
    // The caller is raising an exception and will not see the report.
    if (report.stopped) {
      for (const Mismatch& each : report.mismatches) {
        channel.notice("before it was stopped, the audit found task " + std::to_string(each.task) +
                       " to be wrong in '" + each.file + "'");
      }
    }
    return report;
  });
}

void bind_long_counts(nb::module_& module) {
  module.def("run_count", &count_job<run_count>);
  module.def("estimate_count", &count_job<estimate_count>);
  module.def("checkpoint_status", as_job<Paths>(checkpoint_status));
  module.def("merge_checkpoints", as_job<Paths, std::string, bool, bool>(merge_files));
  module.def("audit_checkpoints", &audit_job);
}

}  // namespace
}  // namespace nqueens::python

NB_MODULE(_native, module) {
  using namespace nqueens::python;
  nb::set_leak_warnings(false);  // Python never frees what a daemon thread holds at exit
  nb::register_exception_translator(translate_error);
  Py_AtExit(Job::stop_all);
  module.attr("version") = nqueens::version();
  bind_jobs(module);
  bind_limits(module);
  bind_boards(module);
  bind_answers(module);
  bind_listing(module);
  bind_long_counts(module);
}
