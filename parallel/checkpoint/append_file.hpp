// A file that one process at a time may add to, and that reaches the disk soon after.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>

#include "core/stopwatch.hpp"

namespace nqueens::checkpoint {

// The path in quotes, for messages.
inline std::string quoted_name(const std::filesystem::path& path) {
  return '\'' + path.string() + '\'';
}

// An open file that is closed in the child of a fork. A lock belongs to every copy of its
// descriptor, and fork() copies them all. So an idle worker of Python's multiprocessing would
// otherwise keep a checkpoint locked after the count had ended, or had been killed.
class PrivateDescriptor {
 public:
  PrivateDescriptor() = default;
  ~PrivateDescriptor() { close(); }
  PrivateDescriptor(const PrivateDescriptor&) = delete;
  PrivateDescriptor& operator=(const PrivateDescriptor&) = delete;

  // Takes the flags of open(2). False, with errno set, if that fails.
  bool open(const std::filesystem::path& path, int flags);
  void close();

  // -1 unless it is open.
  [[nodiscard]] int get() const { return number_; }

 private:
  static void close_all_in_child();

  int number_ = -1;
  PrivateDescriptor* next_ = nullptr;  // in the list of those that are open
};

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

  // The path as it was given, and as it holds even after the process has changed its folder.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::filesystem::path& full_path() const { return full_path_; }

  [[nodiscard]] int descriptor() const { return descriptor_.get(); }
  [[nodiscard]] bool exists() const { return descriptor() >= 0; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  // False on a file system without locks.
  [[nodiscard]] bool is_locked() const { return locked_; }

  // False once another program has replaced, moved, removed, cut short or added to the file.
  [[nodiscard]] bool is_undisturbed() const;

  void create();
  void truncate(std::uint64_t size);

  // Adds a newline unless the file is empty or ends with one.
  void finish_line();

  // Unbuffered, so the death of the process loses nothing.
  void append(std::string_view text);

  // Waits until what was appended is on the disk, and ends any syncing in the background.
  void sync();

  // Gets what was appended to the disk within about a second. A thread does that in the background
  // if one may start. Otherwise this call syncs, unless the next call will come soon enough.
  void sync_soon(bool may_start_thread, double seconds_to_next_call);

  // Syncs, and takes the place and permissions of another file in one step.
  void replace(const std::filesystem::path& other);

 private:
  void open_and_lock(int extra_flags);
  void try_sync() noexcept;
  void sync_until(const std::stop_token& stop);
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  std::filesystem::path full_path_;
  PrivateDescriptor descriptor_;
  std::uint64_t size_ = 0;  // what the file's size is, unless it has been disturbed
  bool locked_ = false;
  bool is_out_of_threads_ = false;
  Stopwatch since_sync_;
  std::atomic<bool> dirty_{false};
  std::atomic<int> sync_error_{0};
  std::jthread syncer_;
};

}  // namespace nqueens::checkpoint
