#pragma once

#include <cstdio>
#include <stdexcept>
#include <string_view>

namespace nqueens::test {

// A temporary file that holds the text, for code that reads a descriptor.
class UnnamedFile {
 public:
  explicit UnnamedFile(std::string_view text) : file_(std::tmpfile()) {
    if (file_ == nullptr) throw std::runtime_error("cannot create a temporary file");
    std::fwrite(text.data(), 1, text.size(), file_);
    std::fflush(file_);
  }

  ~UnnamedFile() { std::fclose(file_); }
  UnnamedFile(const UnnamedFile&) = delete;
  UnnamedFile& operator=(const UnnamedFile&) = delete;

  [[nodiscard]] int descriptor() const { return ::fileno(file_); }

 private:
  std::FILE* file_;
};

}  // namespace nqueens::test
