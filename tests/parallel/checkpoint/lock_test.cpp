// Locks. On an SMB share they are mandatory: only the descriptor that holds one may read the file.
// A mock stands in for a share by moving a file out of reach as soon as it has been locked.
#include <dlfcn.h>
#include <doctest/doctest.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <functional>
#include <nqueens/long_counts.hpp>
#include <utility>

#include "parallel/checkpoint/append_file.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace nqueens;

#ifdef __linux__
namespace {

thread_local std::function<void()>* after_next_lock = nullptr;

}  // namespace

// The library is linked statically, so its calls come here.
extern "C" int flock(int fd, int operation) noexcept {
  const auto real = reinterpret_cast<int (*)(int, int)>(::dlsym(RTLD_NEXT, "flock"));
  const int result = real(fd, operation);
  if (after_next_lock != nullptr) (*std::exchange(after_next_lock, nullptr))();
  return result;
}

TEST_CASE("a count resumes through the descriptor that holds the lock") {
  const test::ScratchFolder folder;
  const std::filesystem::path file = folder.path() / "file";
  const std::filesystem::path hidden = folder.path() / "hidden";
  const CountOutcome half = run_count(Board(9), {.shard = Shard{0, 2}}, {.checkpoint = file});

  std::function<void()> hide = [&] { std::filesystem::rename(file, hidden); };
  after_next_lock = &hide;
  CHECK(run_count(Board(9), {}, {.checkpoint = file}).total == 352);
  const CheckpointStatus status = checkpoint_status({file, hidden});
  CHECK(status.tasks_done == status.tasks);
  CHECK(status.tasks_confirmed == 0);
  CHECK(status.tasks > half.tasks);
}

TEST_CASE("a count never writes to a file that a merge has just replaced") {
  const test::ScratchFolder folder;
  folder.write("file", "");
  folder.write("newer", "");
  std::function<void()> replace = [&] {
    std::filesystem::rename(folder.path() / "newer", folder.path() / "file");
  };
  after_next_lock = &replace;
  CHECK_THROWS_AS((void)run_count(Board(9), {}, {.checkpoint = folder.path() / "file"}),
                  std::invalid_argument);
}
#endif

TEST_CASE("a checkpoint that is held is refused, and free again afterwards") {
  const test::ScratchFolder folder;
  const Options options{.checkpoint = folder.path() / "file"};
  folder.write("file", "");
  {
    const checkpoint::AppendFile holder(options.checkpoint);
    CHECK_THROWS_AS((void)run_count(Board(6), {}, options), std::invalid_argument);
    CHECK(std::filesystem::is_empty(options.checkpoint));
  }
  CHECK(run_count(Board(6), {}, options).total == 4);
}

TEST_CASE("a forked child holds no lock, even if its parent dies without unlocking") {
  const test::ScratchFolder folder;
  const std::filesystem::path file = folder.path() / "file";
  folder.write("file", "");
  std::array<int, 2> started{};
  std::array<int, 2> finished{};
  REQUIRE(::pipe(started.data()) == 0);
  REQUIRE(::pipe(finished.data()) == 0);
  char byte = 0;
  const pid_t parent = ::fork();
  if (parent == 0) {
    const checkpoint::AppendFile holder(file);
    if (::fork() != 0) std::raise(SIGKILL);
    ::close(finished[1]);
    const bool waited = ::write(started[1], &byte, 1) == 1 && ::read(finished[0], &byte, 1) == 0;
    ::_exit(waited ? 0 : 1);
  }
  ::close(started[1]);
  CHECK(::read(started[0], &byte, 1) == 1);
  ::waitpid(parent, nullptr, 0);
  CHECK_NOTHROW(checkpoint::AppendFile{file});
  for (const int end : {started[0], finished[0], finished[1]}) ::close(end);
}
