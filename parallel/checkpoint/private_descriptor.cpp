#include "parallel/checkpoint/private_descriptor.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <mutex>
#include <utility>

namespace nqueens::checkpoint {
namespace {

// A fork holds the mutex too, so the child sees a whole list.
std::mutex open_descriptors_mutex;
PrivateDescriptor* open_descriptors = nullptr;

}  // namespace

bool PrivateDescriptor::open(const std::filesystem::path& path, int flags) {
  [[maybe_unused]] static const int registered =
      ::pthread_atfork([] { open_descriptors_mutex.lock(); },
                       [] { open_descriptors_mutex.unlock(); }, close_all_in_child);
  const std::scoped_lock lock(open_descriptors_mutex);
  number_ = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
  // If the host program has closed a standard descriptor, its messages must not land in our file.
  if (number_ >= 0 && number_ <= STDERR_FILENO) {
    ::close(std::exchange(number_, ::fcntl(number_, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
  }
  if (number_ < 0) return false;
  next_ = std::exchange(open_descriptors, this);
  return true;
}

void PrivateDescriptor::close() {
  if (number_ < 0) return;
  const std::scoped_lock lock(open_descriptors_mutex);
  PrivateDescriptor** link = &open_descriptors;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
  ::close(std::exchange(number_, -1));
}

void PrivateDescriptor::close_all_in_child() {
  for (; open_descriptors != nullptr; open_descriptors = open_descriptors->next_) {
    ::close(std::exchange(open_descriptors->number_, -1));
  }
  open_descriptors_mutex.unlock();
}

}  // namespace nqueens::checkpoint
