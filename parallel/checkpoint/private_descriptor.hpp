// An open file that no child process shares.
#pragma once

#include <filesystem>

namespace nqueens::checkpoint {

// A lock belongs to every copy of its descriptor, and fork() copies them all. An idle worker of
// Python's multiprocessing would keep a checkpoint locked after the count had ended, or had been
// killed. So each of these descriptors is closed in the child of a fork.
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

}  // namespace nqueens::checkpoint
