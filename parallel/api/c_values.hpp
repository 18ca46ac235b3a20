// The C interface's handles, pointers and values, as the C++ functions take and give them.
#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>

#include "nqueens/nqueens.h"
#include "nqueens/nqueens.hpp"
#include "parallel/api/c_status.hpp"

struct nq_stop {
  std::stop_source source;
};

struct nq_board {
  nqueens::Board board;
};

namespace nqueens::c_api {

template <class Pointee>
Pointee& required(Pointee* pointer, const char* name) {
  if (pointer == nullptr) throw std::invalid_argument(std::string(name) + " must not be null");
  return *pointer;
}

inline nq_uint128 to_c(Count count) { return {count.low(), count.high()}; }
inline Count from_c(nq_uint128 value) { return {value.hi, value.lo}; }

inline std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

inline Engine engine_from(int engine) {
  if (engine == NQ_ENGINE_AUTO) return Engine::automatic;
  if (engine == NQ_ENGINE_DFS) return Engine::dfs;
  if (engine == NQ_ENGINE_JOIN) return Engine::join;
  throw std::invalid_argument(
      "options.engine must be NQ_ENGINE_AUTO, NQ_ENGINE_DFS or NQ_ENGINE_JOIN, not " +
      std::to_string(engine));
}

// Null gives the defaults.
inline Options options_from(const nq_options* given) {
  if (given == nullptr) return {};
  Options options{.threads = given->threads,
                  .engine = engine_from(given->engine),
                  .memory = given->memory,
                  .checkpoint = text_or_empty(given->checkpoint),
                  .simd = text_or_empty(given->simd)};
  if (given->stop != nullptr) options.stop = given->stop->source.get_token();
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

inline Visitor visitor_for(nq_visitor visit, void* user_data) {
  required(visit, "visit");
  return [=](const Solution& solution) {
    return visit(solution.data(), static_cast<int>(solution.size()), user_data) != 0;
  };
}

inline void store_solution(const std::optional<Solution>& solution, int* columns) {
  if (!solution) throw NoSolution("the board has no solution");
  std::ranges::copy(*solution, columns);
}

}  // namespace nqueens::c_api
