#pragma once

#include <algorithm>
#include <string_view>

#include "nqueens/formats.hpp"

namespace nqueens::test {

// Hands the text over in pieces of at most `piece` bytes, as a pipe may. It keeps no copy.
inline ByteSource bytes_of(std::string_view text, std::size_t piece = std::string_view::npos) {
  return [text, piece](std::span<char> buffer) mutable {
    const std::size_t size = std::min({text.size(), buffer.size(), piece});
    std::copy_n(text.begin(), size, buffer.begin());
    text.remove_prefix(size);
    return size;
  };
}

}  // namespace nqueens::test
