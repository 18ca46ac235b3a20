// Cuts a checkpoint into the stretches that may each be a header or a record.
//
// Cutting at newlines alone would let one damaged newline take two good records with it. Our
// objects never nest, so a stretch also ends before each '{' and after each '}', except where they
// are text, as in a label.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "parallel/checkpoint/bytes.hpp"

namespace nqueens::checkpoint {

struct Stretch {
  std::string_view text;  // valid until the next stretch is taken
  std::uint64_t line = 1;
  std::uint64_t offset = 0;  // of its first byte
  bool torn = false;         // the input ended inside it
};

class Scanner {
 public:
  // Longer than any line that we write. Longer text comes in stretches of this size.
  static constexpr std::size_t max_stretch = 4096;

  explicit Scanner(ByteSource source) : source_(std::move(source)) {}

  // Skips blank space and byte-order marks. Passes on what the source throws.
  std::optional<Stretch> next();

 private:
  // Holds more than a whole stretch, unless the input ends first.
  std::string_view look_ahead();

  ByteSource source_;
  bool source_is_dry_ = false;
  std::string buffer_;
  std::size_t used_ = 0;  // of the buffer
  std::uint64_t line_ = 1;
  std::uint64_t offset_ = 0;
};

}  // namespace nqueens::checkpoint
