// Results go to standard output or a file, and every write is checked. Messages go to standard
// error.
#pragma once

#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "text/json.hpp"

namespace nqueens::cli {

// The other end of the pipe has closed, as `head` does. Not worth a message.
struct ReaderGone : std::exception {};

// Call this for each file that an option names, before the work starts. It changes no file.
//
// `format` is the usual ending of what will be written, such as "svg", "json", "html" or "txt".
// Throws std::invalid_argument if the name's ending promises another format, or if the file is a
// checkpoint, an input of this command, or another of its outputs. Throws ResourceError if the file
// cannot be written. No path, or "-", is standard output, and always passes.
void claim_output(std::string_view option, const std::optional<std::string>& path,
                  std::string_view format);

// Notes that the command reads this open file. Throws std::invalid_argument if it is an output too.
void claim_input(int descriptor, const std::string& name);

// Of those checks, only that of the ending. It is for a checkpoint ("ckpt"), which the library
// writes.
void require_ending(std::string_view option, const std::string& path, std::string_view format);

// An unbuffered result. A file is written as a draft in the same folder, and close() gives the
// draft the file's name. Until then an older file stays as it was, whatever goes wrong. Pipes and
// devices are written directly.
//
// Only one file may be open at a time. Check its name first, with claim_output.
// Throws ResourceError, naming the file and the cause, or ReaderGone.
class Output {
 public:
  // No path, or "-", is standard output.
  explicit Output(const std::optional<std::string>& path = std::nullopt);
  ~Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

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

// Whether an Output would put its draft in the place of an existing file.
bool would_replace(const std::string& path);

// Writes a whole result. "-" is standard output.
void write_file(const std::string& path, std::string_view text);

// These escape control characters, so that a file's name cannot send commands to the terminal.
void print(std::string_view text);   // to standard output
void print_json(const Json& value);  // as one line
void say(std::string_view message);  // "nqueens: message", as a line on standard error

}  // namespace nqueens::cli
