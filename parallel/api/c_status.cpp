#include "parallel/api/c_status.hpp"

#include <array>
#include <new>
#include <string_view>

#include "nqueens/errors.hpp"

namespace nqueens::c_api {
namespace {

// Not a string: reporting a lack of memory must take none, and a thread-local destructor would
// keep a plugin from unloading.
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
  } catch (const NoSolution& error) {
    return record(NQ_NO_SOLUTION, error.what());
  } catch (const Incomplete& error) {
    return record(NQ_INCOMPLETE, error.what());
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

}  // namespace nqueens::c_api

const char* nq_last_error() { return nqueens::c_api::last_error.data(); }

const char* nq_status_message(nq_status status) {
  switch (status) {
    case NQ_OK:
      return "success";
    case NQ_NO_SOLUTION:
      return "no solution";
    case NQ_INVALID_ARGUMENT:
      return "invalid argument";
    case NQ_CANCELLED:
      return "cancelled";
    case NQ_RESOURCE_ERROR:
      return "too little memory, or a file that cannot be written";
    case NQ_VERIFICATION_ERROR:
      return "two computations of the same value disagree";
    case NQ_UNEXPECTED_ERROR:
      return "unexpected error";
    case NQ_INCOMPLETE:
      return "tasks are missing, so there is no total";
    case NQ_GAVE_UP:
      return "the search gave up, so there may or may not be a solution";
    default:
      return "unknown status";
  }
}
