#include "parallel/run/machine.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>

#include "nqueens/units.hpp"
#include "parallel/run/affinity.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace nqueens;

TEST_CASE("a quota of one and a half cores gives two threads") {
  const test::ScratchFolder root;
  const int cores = available_threads(root.path());
  CHECK(!cpu_quota(root.path()));
  root.write("sys/fs/cgroup/cpu.max", "max 100000\n");
  CHECK(!cpu_quota(root.path()));
  root.write("sys/fs/cgroup/cpu.max", "150000 100000\n");
  CHECK(cpu_quota(root.path()) == 1.5);
  CHECK(available_threads(root.path()) == std::min(cores, 2));
  root.write("sys/fs/cgroup/cpu.max", "20000 100000\n");
  CHECK(available_threads(root.path()) == 1);
}

TEST_CASE("the tightest quota among a group's ancestors holds") {
  const test::ScratchFolder root;
  root.write("proc/self/cgroup", "0::/jobs/ours\n");
  root.write("sys/fs/cgroup/jobs/cpu.max", "300000 100000\n");
  root.write("sys/fs/cgroup/jobs/ours/cpu.max", "800000 100000\n");
  root.write("sys/fs/cgroup/jobs/theirs/cpu.max", "100000 100000\n");
  CHECK(cpu_quota(root.path()) == 3);
}

TEST_CASE("version 1 control groups are read too") {
  const test::ScratchFolder root;
  root.write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/box\n3:memory:/box\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/box/cpu.cfs_quota_us", "250000\n");
  root.write("sys/fs/cgroup/cpu/box/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/memory/box/memory.limit_in_bytes", "9000\n");
  root.write("sys/fs/cgroup/memory/box/memory.usage_in_bytes", "2000\n");
  CHECK(cpu_quota(root.path()) == 2.5);
  CHECK(available_memory(root.path()) == 7000);
}

TEST_CASE("free memory is the less of the machine's and the container's") {
  const test::ScratchFolder root;
  root.write("proc/meminfo", "MemTotal: 900 kB\nMemAvailable:     100 kB\n");
  root.write("sys/fs/cgroup/memory.max", "max\n");
  CHECK(available_memory(root.path()) == 102400);
  root.write("sys/fs/cgroup/memory.max", "50000\n");
  root.write("sys/fs/cgroup/memory.current", "30000\n");
  root.write("sys/fs/cgroup/memory.stat", "anon 20000\ninactive_file 10000\n");
  CHECK(available_memory(root.path()) == 30000);
}

TEST_CASE("without /proc/meminfo, half of the machine's memory counts as free") {
  const test::ScratchFolder root;
  const std::uint64_t installed = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE);
  CHECK(available_memory(root.path()) == installed / 2);
}

TEST_CASE("memory.high limits as memory.max does") {
  const test::ScratchFolder root;
  root.write("sys/fs/cgroup/memory.max", "max\n");
  root.write("sys/fs/cgroup/memory.high", "40000\n");
  root.write("sys/fs/cgroup/memory.current", "15000\n");
  CHECK(available_memory(root.path()) == 25000);
  root.write("sys/fs/cgroup/memory.max", "20000\n");
  CHECK(available_memory(root.path()) == 5000);
  root.write("sys/fs/cgroup/memory.current", "45000\n");
  CHECK(available_memory(root.path()) == 0);
}

// As under Slurm: the job's group has the limit, and its step's group holds the pages.
TEST_CASE("a version 1 job whose page cache is full still has that memory free") {
  const test::ScratchFolder root;
  root.write("proc/self/cgroup", "3:memory:/job/step\n");
  root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "4000000\n");
  root.write("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "3992000\n");
  root.write("sys/fs/cgroup/memory/job/memory.stat",
             "inactive_file 0\nactive_file 0\ntotal_rss 92000\ntotal_inactive_file 3000000\n"
             "total_active_file 900000\n");
  CHECK(available_memory(root.path()) == 3908000);
}

TEST_CASE("a little memory is never described as 0 MB") {
  CHECK(describe_bytes(0) == "none");
  CHECK(describe_bytes(100) == "100 bytes");
  CHECK(describe_bytes((1 << 20) - 1) == "1023 kB");
  CHECK(describe_bytes((150 << 20) + 1) == "150 MB");
  CHECK(describe_bytes((150 << 20) + 1, Rounding::up) == "151 MB");
  CHECK(describe_bytes((3U << 29) + 1) == "1.5 GB");
  CHECK(describe_bytes((3U << 29) + 1, Rounding::up) == "1.6 GB");
  CHECK(describe_bytes(5 << 18, Rounding::none) == "1280 kB");
}

TEST_CASE("processes divide the CPUs that they have in common, and keep the others") {
  const Cpus cpuset{8, 9, 10, 11, 12, 13, 14, 15};
  CHECK(share_of_cpus(cpuset, {cpuset}) == 8);
  CHECK(share_of_cpus(cpuset, {cpuset, cpuset, cpuset, cpuset}) == 2);
  CHECK(share_of_cpus(cpuset, {{0, 1, 2, 3}, cpuset}) == 8);
  CHECK(share_of_cpus({0, 1, 2}, {{0, 1, 2}, {2, 3}}) == 2.5);
}

TEST_CASE("a core with SMT, or a package, confines a process that wants more") {
  CHECK(confining_part(1, 64, 0).value_or("") == "one core");
  CHECK(confining_part(2, 64, 0).value_or("") == "2 of its machine's 64 CPUs");
  CHECK(confining_part(32, 64, 33).value_or("") == "32 of its machine's 64 CPUs");
  CHECK(!confining_part(32, 64, 32));
  CHECK(!confining_part(64, 64, 0));
  CHECK(!confining_part(64, 64, 100));
}
