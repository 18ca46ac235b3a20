// Reads a checkpoint's bytes, and cuts them into stretches that may each be a header or a record.
//
// Cutting at newlines alone would let one damaged newline take two good records with it. Our
// objects never nest, so a stretch also ends before each '{' and after each '}', except where they
// are text, as in a label.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "parallel/checkpoint/append_file.hpp"

namespace nqueens::checkpoint {

struct Stretch {
  std::string_view text;  // valid until the next stretch is taken
  std::uint64_t line = 1;
  std::uint64_t offset = 0;  // of its first byte
  bool torn = false;         // the input ended inside it
};

// Throws std::invalid_argument if the file cannot be read, and Cancelled on a stop request. It uses
// a descriptor and not a stream, because libc++'s streams take a read error for the end of a file.
class Scanner {
 public:
  // Reads a file or a pipe. If the caller holds the file's lock, it must lend its descriptor: on an
  // SMB share no other descriptor may read the file. With -1 the scanner opens the path itself.
  Scanner(const std::filesystem::path& path, std::stop_token stop, int descriptor);

  // Skips blank space and byte-order marks.
  std::optional<Stretch> next();

 private:
  // The bytes that are not yet used. They hold more than a whole stretch, unless the input ends.
  std::string_view look_ahead();
  void read_more();
  [[noreturn]] void fail(int error) const;

  std::string name_;
  std::stop_token stop_;
  PrivateDescriptor own_;
  int descriptor_;
  bool has_ended_ = false;
  std::string buffer_;
  std::size_t used_ = 0;  // bytes of the buffer
  std::uint64_t line_ = 1;
  std::uint64_t offset_ = 0;
};

}  // namespace nqueens::checkpoint
