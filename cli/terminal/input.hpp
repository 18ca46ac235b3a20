// A file or standard input, as the bytes that the board reader takes.
#pragma once

#include <string>

#include "nqueens/formats.hpp"

namespace nqueens::cli {

// Throws std::invalid_argument, naming the file and the cause, if it cannot be opened or read,
// or is also an output of the command. Throws TimedOut if --timeout passes while it waits.
class Input {
 public:
  // "-" is standard input.
  explicit Input(const std::string& path);
  ~Input();
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }

  // Valid for as long as this object is.
  [[nodiscard]] ByteSource bytes() const;

 private:
  [[nodiscard]] std::size_t read(std::span<char> buffer) const;
  [[noreturn]] void fail() const;

  std::string name_ = "standard input";
  int descriptor_ = 0;
  bool is_stream_ = false;  // a pipe or a terminal, which may stay silent or never end
};

}  // namespace nqueens::cli
