// Results go to standard output or a file, and every write is checked. Messages go to standard
// error.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>

namespace nqueens::cli {

// The other end of the pipe has closed, as `head` does. Not worth a message.
struct ReaderGone : std::exception {};

// Unbuffered. Throws ResourceError, naming the file and the cause, or ReaderGone.
class Output {
 public:
  // Truncates the file, so check the arguments first. No path, or "-", is standard output.
  explicit Output(const std::optional<std::string>& path = std::nullopt);
  ~Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  void write(std::string_view text);

  // Some file systems report a failed write only here.
  void close();

 private:
  [[noreturn]] void fail() const;

  std::string name_ = "standard output";
  int descriptor_ = 1;
  bool owned_ = false;
};

// Writes to standard output.
void print(std::string_view text);

// Writes "nqueens: message" as a line on standard error.
void say(std::string_view message);

}  // namespace nqueens::cli
