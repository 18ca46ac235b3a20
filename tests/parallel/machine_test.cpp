#include "parallel/machine.hpp"

#include <doctest/doctest.h>

#include <algorithm>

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
  CHECK(!available_memory(root.path()));
  root.write("proc/meminfo", "MemTotal: 900 kB\nMemAvailable:     100 kB\n");
  root.write("sys/fs/cgroup/memory.max", "max\n");
  CHECK(available_memory(root.path()) == 102400);
  root.write("sys/fs/cgroup/memory.max", "50000\n");
  root.write("sys/fs/cgroup/memory.current", "30000\n");
  root.write("sys/fs/cgroup/memory.stat", "anon 20000\ninactive_file 10000\n");
  CHECK(available_memory(root.path()) == 30000);
}
