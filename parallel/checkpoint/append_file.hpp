// A file that one process at a time may add to, and that reaches the disk soon after.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <stop_token>
#include <string_view>
#include <thread>

#include "parallel/checkpoint/bytes.hpp"
#include "parallel/checkpoint/private_descriptor.hpp"

namespace nqueens::checkpoint {

// Another process holds the file.
struct InUse : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

// Every failure to write throws ResourceError, naming the file and the cause.
class AppendFile {
 public:
  static constexpr double sync_interval = 0.5;  // seconds

  // Opens and locks the file if it exists, and changes nothing. Throws InUse.
  explicit AppendFile(std::filesystem::path path);
  ~AppendFile();
  AppendFile(const AppendFile&) = delete;
  AppendFile& operator=(const AppendFile&) = delete;

  [[nodiscard]] bool exists() const { return descriptor_.get() >= 0; }

  [[nodiscard]] std::uint64_t size() const { return size_; }

  // False once another program has replaced, moved, removed, cut short or added to the file.
  [[nodiscard]] bool is_undisturbed() const;

  // False on a file system without locks.
  [[nodiscard]] bool is_locked() const { return locked_; }

  // From the start, through the descriptor that holds the lock. Read before writing.
  [[nodiscard]] ByteSource bytes(const std::stop_token& stop) const;

  void create();
  void truncate(std::uint64_t size);

  // Adds a newline unless the file is empty or ends with one.
  void finish_line();

  // Unbuffered, so the death of the process loses nothing.
  void append(std::string_view text);

  // Waits until what was appended is on the disk, and ends any syncing in the background.
  void sync();

  // From now on a thread syncs at every interval, so that no appender waits for the disk. False if
  // the system lets no thread start.
  bool sync_in_background();

  // Syncs, and takes the place and permissions of another file in one step.
  void replace(const std::filesystem::path& other);

 private:
  void open(int extra_flags);
  void lock();
  void try_sync() noexcept;
  void sync_until(const std::stop_token& stop);
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  std::filesystem::path full_path_;  // still right after the process has changed its folder
  PrivateDescriptor descriptor_;
  std::uint64_t size_ = 0;  // that the file should have
  bool locked_ = false;
  std::atomic<bool> dirty_{false};
  std::atomic<int> sync_error_{0};
  std::jthread syncer_;
};

}  // namespace nqueens::checkpoint
