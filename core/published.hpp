// Published results, for checking a computed answer or sizing a job. Never for giving an answer.
#pragma once

#include <optional>
#include <string_view>

#include "nqueens/count.hpp"

namespace nqueens {

struct Published {
  Count value;
  std::string_view source;
  bool is_confirmed = true;  // by a second, independent count
};

std::optional<Published> published_total(int n);
std::optional<Published> published_classes(int n);

// The solutions that a half turn leaves unchanged. They are known for every n that can be counted.
std::optional<Published> published_half_turn_count(int n);

}  // namespace nqueens
