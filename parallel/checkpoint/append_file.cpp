#include "parallel/checkpoint/append_file.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "nqueens/errors.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::checkpoint {
namespace {

// The list of open PrivateDescriptors. A fork holds the mutex too, so the child sees a whole list.
std::mutex open_descriptors_mutex;
PrivateDescriptor* open_descriptors = nullptr;

// On macOS fsync leaves the data in the drive's cache. F_FULLFSYNC flushes that, where it works.
int sync_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
  if (::fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
#endif
  return ::fsync(descriptor);
}

// An SMB share answers EACCES where a local disk answers EWOULDBLOCK.
bool means_locked(int error) { return error == EWOULDBLOCK || error == EACCES; }

// checkpoint_is_in_use takes a shared lock for an instant, and that must not turn a count away. So
// if only shared locks are in the way, this waits for them to go. On failure errno says why.
bool lock_for_writing(int descriptor) {
  constexpr int most_waits = 500;
  for (int waits = 0; ::flock(descriptor, LOCK_EX | LOCK_NB) != 0; ++waits) {
    if (errno != EWOULDBLOCK || waits == most_waits) return false;
    if (::flock(descriptor, LOCK_SH | LOCK_NB) != 0) return false;
    ::flock(descriptor, LOCK_UN);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

// A new file survives a power cut only if its folder's entry does. Not every system can sync one.
void sync_folder_of(const std::filesystem::path& path) {
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  sync_to_disk(descriptor);
  ::close(descriptor);
}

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

AppendFile::AppendFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code ignored;  // open() will meet the same error, and report it
  full_path_ = std::filesystem::absolute(path_, ignored);
  const auto status = std::filesystem::status(path_, ignored);
  if (std::filesystem::is_directory(status)) {
    throw std::invalid_argument(quoted_name(path_) + " is a folder, and a checkpoint is a file");
  }
  if (std::filesystem::is_other(status)) {
    throw ResourceError("cannot write to " + quoted_name(path_) + ": not a regular file");
  }
  if (status.type() != std::filesystem::file_type::not_found) open_and_lock(0);
}

AppendFile::~AppendFile() {
  syncer_ = {};
  if (!exists()) return;
  try_sync();
  // A child that has only just been forked still shares the lock, so closing is not enough.
  if (locked_) ::flock(descriptor_.get(), LOCK_UN);
}

bool AppendFile::is_undisturbed() const {
  struct stat held {};
  struct stat named {};
  return ::fstat(descriptor_.get(), &held) == 0 && ::stat(full_path_.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino &&
         std::cmp_equal(held.st_size, size_);
}

void AppendFile::create() {
  open_and_lock(O_CREAT);
  if (size_ != 0) {
    throw InUse(quoted_name(path_) + " has just been created by another process");
  }
  sync_folder_of(full_path_);
}

// The system drops the lock when its holder dies, so a crash leaves nothing to clean up.
void AppendFile::open_and_lock(int extra_flags) {
  if (!descriptor_.open(full_path_, O_RDWR | O_APPEND | extra_flags)) fail(errno);
  locked_ = lock_for_writing(descriptor_.get());
  const bool is_held = !locked_ && means_locked(errno);
  size_ = ::lseek(descriptor_.get(), 0, SEEK_END);
  // A merge may have put another file in this one's place since it was opened.
  if (!is_held && (is_undisturbed() || ::access(full_path_.c_str(), F_OK) != 0)) return;
  descriptor_.close();
  throw InUse(quoted_name(path_) +
              " is in use by another process, and a file takes one count or shard at a time");
}

void AppendFile::truncate(std::uint64_t size) {
  if (::ftruncate(descriptor_.get(), static_cast<off_t>(size)) != 0) fail(errno);
  size_ = size;
}

void AppendFile::finish_line() {
  const off_t size = ::lseek(descriptor_.get(), 0, SEEK_END);
  char last = '\n';
  if (size > 0 && ::pread(descriptor_.get(), &last, 1, size - 1) < 0) fail(errno);
  if (last != '\n') append("\n");
}

void AppendFile::append(std::string_view text) {
  if (sync_error_ != 0) fail(sync_error_);
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor_.get(), text.data(), text.size());
    if (written < 0 && errno != EINTR) fail(errno);  // at worst this leaves a torn last line
    if (written <= 0) continue;
    text.remove_prefix(written);
    size_ += written;
    dirty_ = true;
  }
}

void AppendFile::sync() {
  syncer_ = {};  // it may be in the middle of a sync whose failure we must see
  try_sync();
  since_sync_ = {};
  if (sync_error_ != 0) fail(sync_error_);
}

void AppendFile::try_sync() noexcept {
  if (!dirty_.exchange(false) || sync_to_disk(descriptor_.get()) == 0) return;
  if (errno != EINVAL && errno != EINTR) sync_error_ = errno;  // EINVAL: it cannot sync at all
}

void AppendFile::sync_soon(bool may_start_thread, double seconds_to_next_call) {
  try {
    if (may_start_thread && !is_out_of_threads_ && !syncer_.joinable()) {
      syncer_ = std::jthread([this](const std::stop_token& stop) { sync_until(stop); });
    }
  } catch (const std::system_error&) {
    is_out_of_threads_ = true;
  }
  const bool is_due = since_sync_.seconds() + seconds_to_next_call > 2 * sync_interval;
  if (is_due && !syncer_.joinable()) sync();
}

void AppendFile::replace(const std::filesystem::path& other) {
  sync();
  // Some file systems have no permissions to copy.
  if (struct stat status{}; ::stat(other.c_str(), &status) == 0) {
    ::fchmod(descriptor_.get(), status.st_mode & 0777);
  }
  if (::rename(path_.c_str(), other.c_str()) != 0) fail(errno);
  full_path_ = path_ = other;
  sync_folder_of(path_);
}

void AppendFile::sync_until(const std::stop_token& stop) {
  const std::chrono::duration<double> interval(sync_interval);
  std::mutex mutex;
  std::condition_variable_any sleeper;
  std::unique_lock lock(mutex);
  while (!sleeper.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) try_sync();
}

void AppendFile::fail(int error) const {
  throw ResourceError("cannot write to " + quoted_name(path_) + ": " +
                      std::generic_category().message(error));
}

}  // namespace nqueens::checkpoint

namespace nqueens {

bool checkpoint_is_in_use(const std::filesystem::path& file) {
  std::error_code absent;
  checkpoint::PrivateDescriptor descriptor;
  if (!std::filesystem::is_regular_file(file, absent) || !descriptor.open(file, O_RDONLY))
    return false;
  if (::flock(descriptor.get(), LOCK_SH | LOCK_NB) != 0) return checkpoint::means_locked(errno);
  ::flock(descriptor.get(), LOCK_UN);
  return false;
}

}  // namespace nqueens
