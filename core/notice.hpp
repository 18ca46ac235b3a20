// The library never prints. What a user should hear of goes to a function of the caller's.
#pragma once

#include <functional>
#include <string>

namespace nqueens {

// Takes a line for the user, such as a report of a damaged record. It may be empty.
using NoticeSink = std::function<void(const std::string&)>;

}  // namespace nqueens
