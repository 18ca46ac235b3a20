// Results go to standard output or a file, and every write is checked. Messages go to standard
// error.
#pragma once

#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace nqueens::cli {

// The other end of the pipe has closed, as `head` does. Not worth a message.
struct ReaderGone : std::exception {};

// An unbuffered result. A file is written as a draft in the same folder, and close() gives the
// draft the file's name. Until then an older file stays as it was, whatever goes wrong. Pipes and
// devices are written directly.
//
// Only one file may be open at a time. Check its name first, with claim_output (output_files.hpp).
// Throws ResourceError, naming the file and the cause, or ReaderGone.
class Output {
 public:
  // No path, or "-", is standard output.
  explicit Output(const std::optional<std::string>& path = std::nullopt);
  ~Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  // Throws what the constructor would, but does not wait for a named pipe's reader.
  static void require_writable(const std::string& path);

  void write(std::string_view text);

  // The result is finished.
  void close();

  // The result is unfinished but of use, so it is kept unless it would replace a file.
  void close_unfinished();

 private:
  void open_draft();
  [[noreturn]] void fail() const;

  std::string name_ = "standard output";
  int descriptor_ = 1;
  bool owned_ = false;
  std::filesystem::path target_;
  std::filesystem::path draft_;  // empty when writing directly
};

// Writes a whole result. "-" is standard output.
void write_file(const std::string& path, std::string_view text);

// The next two escape control characters, so that a file's name cannot send the terminal commands.

// Writes to standard output.
void print(std::string_view text);

// Writes "nqueens: message" as a line on standard error.
void say(std::string_view message);

// Whether standard error is a terminal that can erase a line.
bool can_redraw_messages();

}  // namespace nqueens::cli
