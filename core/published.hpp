// Published results, for checking a computed answer or sizing a job. Never for giving an answer.
#pragma once

#include <optional>
#include <string_view>

#include "nqueens/count.hpp"

namespace nqueens {

struct Published {
  Count value;
  std::string_view source;
};

std::optional<Published> published_total(int n);
std::optional<Published> published_classes(int n);

}  // namespace nqueens
