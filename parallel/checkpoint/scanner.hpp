// Cuts a checkpoint into the stretches that may each be a header or a record.
//
// Cutting at newlines alone would let one damaged newline take two good records with it. Our
// objects never nest, so a stretch also ends before each '{' and after each '}'.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

namespace nqueens::checkpoint {

struct Stretch {
  std::string text;
  std::uint64_t line = 1;
  std::uint64_t offset = 0;  // of its first byte
  bool torn = false;         // the input ended inside it
};

class Scanner {
 public:
  // Several times the longest header. Longer text comes in stretches of this size.
  static constexpr std::size_t max_stretch = 4096;

  explicit Scanner(std::istream& input) : input_(*input.rdbuf()) {}

  // Skips blank space and byte-order marks. Passes on what the stream's buffer throws.
  std::optional<Stretch> next();

 private:
  Stretch cut();

  std::streambuf& input_;
  std::uint64_t line_ = 1;
  std::uint64_t offset_ = 0;
};

}  // namespace nqueens::checkpoint
