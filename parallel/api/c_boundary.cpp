#include "parallel/api/c_boundary.hpp"

#include <array>
#include <new>
#include <string_view>

namespace nqueens::c_api {
namespace {

// This is not a std::string, because reporting a lack of memory must not allocate, and a
// thread-local destructor would keep a plugin from unloading.
thread_local std::array<char, 1024> last_error{};

nq_status record(nq_status status, std::string_view message) noexcept {
  last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
  return status;
}

}  // namespace

nq_status succeed() noexcept { return record(NQ_OK, ""); }

nq_status fail_with_current_exception() noexcept {
  try {
    throw;
  } catch (const NoResult& error) {
    return record(error.status, error.what());
  } catch (const std::invalid_argument& error) {
    return record(NQ_INVALID_ARGUMENT, error.what());
  } catch (const Cancelled& error) {
    return record(NQ_CANCELLED, error.what());
  } catch (const GaveUp& error) {
    return record(NQ_GAVE_UP, error.what());
  } catch (const ResourceError& error) {
    return record(NQ_RESOURCE_ERROR, error.what());
  } catch (const std::bad_alloc&) {
    return record(NQ_RESOURCE_ERROR, "out of memory");
  } catch (const VerificationError& error) {
    return record(NQ_VERIFICATION_ERROR, error.what());
  } catch (const std::exception& error) {
    return record(NQ_UNEXPECTED_ERROR, error.what());
  } catch (...) {
    return record(NQ_UNEXPECTED_ERROR, "an exception of an unknown type");
  }
}

Options options_from(const nq_options* given) {
  if (given == nullptr) return {};
  const Engine engine =
      enumerator(given->engine, {Engine::automatic, Engine::dfs, Engine::join},
                 "options.engine must be NQ_ENGINE_AUTO, NQ_ENGINE_DFS or NQ_ENGINE_JOIN");
  Options options{.threads = given->threads,
                  .engine = engine,
                  .memory = given->memory,
                  .checkpoint = text_or_empty(given->checkpoint),
                  .simd = text_or_empty(given->simd)};
  if (given->stop != nullptr) options.stop = given->stop->get_token();
  if (given->progress != nullptr) {
    options.progress = [tell = given->progress, data = given->user_data](const Progress& now) {
      const nq_progress progress{now.fraction, now.seconds, now.seconds_left.value_or(-1)};
      tell(&progress, data);
    };
  }
  if (given->notice != nullptr) {
    options.notice = [tell = given->notice, data = given->user_data](const Notice& notice) {
      tell(notice.text.c_str(), data);
    };
  }
  return options;
}

}  // namespace nqueens::c_api

const char* nq_last_error() { return nqueens::c_api::last_error.data(); }

const char* nq_status_message(nq_status status) {
  constexpr std::array messages{
      "success",                                                   // NQ_OK
      "no solution",                                               // NQ_NO_SOLUTION
      "invalid argument",                                          // NQ_INVALID_ARGUMENT
      "cancelled",                                                 // NQ_CANCELLED
      "too little memory, or a file that cannot be written",       // NQ_RESOURCE_ERROR
      "two computations of the same value disagree",               // NQ_VERIFICATION_ERROR
      "unexpected error",                                          // NQ_UNEXPECTED_ERROR
      "tasks are missing, so there is no total",                   // NQ_INCOMPLETE
      "the search gave up, so there may or may not be a solution"  // NQ_GAVE_UP
  };
  return status >= 0 && status < std::ssize(messages) ? messages[status] : "unknown status";
}
