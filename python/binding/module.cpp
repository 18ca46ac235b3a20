#include "python/binding/module.hpp"

#include "nqueens/formats.hpp"
#include "nqueens/room.hpp"
#include "nqueens/units.hpp"

namespace nqueens::python {
namespace {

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
      .def("__init__", [](Options* self, int threads, int engine, std::uint64_t memory,
                          const nb::bytes& checkpoint, const nb::bytes& simd) {
        new (self) Options{.threads = threads,
                           .engine = Engine{engine},
                           .memory = memory,
                           .checkpoint = from_bytes(checkpoint),
                           .simd = from_bytes(simd)};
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
  module.attr("max_count_puzzle_size") = max_count_puzzle_size;
  module.attr("max_count_size") = max_count_size;
  module.attr("max_puzzle_bytes") = max_puzzle_bytes;
  module.attr("max_random_size") = max_random_size;
  module.attr("max_solve_size") = max_solve_size;
  module.attr("max_svg_boards") = max_svg_boards;
  module.attr("max_svg_size") = max_svg_size;
  module.attr("max_threads") = max_threads;
  module.def("usable_memory", &usable_memory);
  module.def("parse_size", [](const nb::bytes& text, const std::string& name) {
    return parse_size(from_bytes(text), name);
  });
  module.def("parse_duration", [](const nb::bytes& text, const std::string& name) {
    return parse_duration(from_bytes(text), name);
  });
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
  bind_iterator(module);
  bind_listing(module);
  bind_long_counts(module);
}
