#include "parallel/api/c_options.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <stdexcept>

namespace nqueens::c_api {
namespace {

// As first released. These stay when fields are added.
constexpr std::size_t smallest_options = offsetof(nq_options, user_data) + sizeof(void*);
constexpr std::size_t smallest_job = offsetof(nq_job, output) + sizeof(void*);

// Anything larger is a field that was never set.
constexpr std::size_t largest_size = 1024;

// Fields that an older caller lacks become zero. A newer caller's are refused unless they are zero.
template <class Struct>
Struct known_fields_of(const Struct* given, std::size_t smallest_size, const char* rule,
                       const char* start) {
  Struct known{};
  if (given == nullptr) return known;
  const std::size_t size = given->size;
  if (size < smallest_size || size > largest_size) {
    throw std::invalid_argument(std::string(rule) + ", not " + std::to_string(size) +
                                ": start from " + start);
  }
  const std::size_t common = std::min(size, sizeof known);
  const auto* bytes = reinterpret_cast<const unsigned char*>(given);
  if (std::any_of(bytes + common, bytes + size, [](unsigned char byte) { return byte != 0; })) {
    throw std::invalid_argument(std::string("an option is set that is newer than nqueens ") +
                                version());
  }
  std::memcpy(&known, given, common);
  return known;
}

nq_options known_fields(const nq_options* given) {
  return known_fields_of(given, smallest_options, "options.size must be sizeof(nq_options)",
                         "NQ_OPTIONS_INIT");
}

Engine engine_of(const nq_options& options) {
  switch (options.engine) {
    case NQ_ENGINE_AUTO:
      return Engine::automatic;
    case NQ_ENGINE_DFS:
      return Engine::dfs;
    case NQ_ENGINE_JOIN:
      return Engine::join;
    default:
      throw std::invalid_argument(
          "options.engine must be NQ_ENGINE_AUTO, NQ_ENGINE_DFS or NQ_ENGINE_JOIN, not " +
          std::to_string(options.engine));
  }
}

std::stop_token token_of(const nq_options& options) {
  return options.stop != nullptr ? options.stop->source.get_token() : std::stop_token();
}

}  // namespace

Options count_options(const nq_options* given) {
  const nq_options known = known_fields(given);
  Options options{.threads = known.threads,
                  .engine = engine_of(known),
                  .memory = known.memory,
                  .stop = token_of(known)};
  if (known.checkpoint != nullptr) options.checkpoint = known.checkpoint;
  if (known.progress != nullptr) {
    options.progress = [known](const Progress& now) {
      const nq_progress progress{now.fraction, now.seconds, now.seconds_left.value_or(-1)};
      known.progress(&progress, known.user_data);
    };
  }
  if (known.notice != nullptr) {
    options.notice = [known](std::string_view message) {
      known.notice(std::string(message).c_str(), known.user_data);
    };
  }
  return options;
}

nq_job job_fields(const nq_job* given) {
  return known_fields_of(given, smallest_job, "job.size must be sizeof(nq_job)", "NQ_JOB_INIT");
}

ListOptions list_options(const nq_options* given) {
  const nq_options known = known_fields(given);
  return {.threads = known.threads, .stop = token_of(known)};
}

}  // namespace nqueens::c_api
