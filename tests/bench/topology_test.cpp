#include "bench/scaling/topology.hpp"

#include <doctest/doctest.h>

#include "bench/scaling/context.hpp"
#include "bench/scaling/schedule.hpp"
#include "tests/support/scratch_folder.hpp"

namespace nqueens::scaling {
namespace {

TEST_CASE("governors are read for the allowed CPUs alone") {
  const nqueens::test::ScratchFolder root;
  root.write("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "powersave\n");
  root.write("sys/devices/system/cpu/cpu1/cpufreq/scaling_governor", "performance\n");
  root.write("sys/devices/system/cpu/cpu2/cpufreq/scaling_governor", "performance\n");
  CHECK(read_governor({1, 2}, root.path()) == "performance");
  CHECK(read_governor({0, 1, 2}, root.path()) == "performance, powersave");
  CHECK(read_governor({3}, root.path()) == "");
}

TEST_CASE("the clock is the CPUs' mean, and the temperature the processor's highest") {
  const nqueens::test::ScratchFolder root;
  CHECK(!read_sensors({0, 1}, root.path()).megahertz);
  root.write("sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq", "3000000\n");
  root.write("sys/devices/system/cpu/cpu1/cpufreq/scaling_cur_freq", "4000000\n");
  root.write("sys/devices/system/cpu/cpu2/cpufreq/scaling_cur_freq", "400000\n");
  root.write("sys/class/hwmon/hwmon0/name", "nvme\n");
  root.write("sys/class/hwmon/hwmon0/temp1_input", "99000\n");
  CHECK(!read_sensors({0, 1}, root.path()).celsius);
  root.write("sys/class/hwmon/hwmon1/name", "coretemp\n");
  root.write("sys/class/hwmon/hwmon1/temp1_input", "71000\n");
  root.write("sys/class/hwmon/hwmon1/temp2_input", "83500\n");
  root.write("sys/class/hwmon/hwmon1/temp2_crit", "100000\n");
  const Sensors sensors = read_sensors({0, 1}, root.path());
  CHECK(sensors.megahertz == 3500);
  CHECK(sensors.celsius == 83.5);
}

#ifdef NQUEENS_HAVE_HWLOC

using Numbers = std::vector<unsigned>;

class Synthetic {
 public:
  explicit Synthetic(const char* description) {
    REQUIRE(hwloc_topology_init(&machine_) == 0);
    REQUIRE(hwloc_topology_set_synthetic(machine_, description) == 0);
    REQUIRE(hwloc_topology_load(machine_) == 0);
  }

  ~Synthetic() {
    hwloc_bitmap_free(set_);
    hwloc_topology_destroy(machine_);
  }

  Synthetic(const Synthetic&) = delete;
  Synthetic& operator=(const Synthetic&) = delete;

  void add_kind(const char* cpus, int rank, std::string key, std::string value) {
    hwloc_info_s info{key.data(), value.data()};
    hwloc_bitmap_list_sscanf(set_, cpus);
    REQUIRE(hwloc_cpukinds_register(machine_, set_, rank, 1, &info, 0) == 0);
  }

  Topology within(const char* cpus) {
    hwloc_bitmap_list_sscanf(set_, cpus);
    return describe(machine_, set_);
  }

 private:
  hwloc_topology_t machine_ = nullptr;
  hwloc_bitmap_t set_ = hwloc_bitmap_alloc();
};

TEST_CASE("a server with two packages and SMT") {
  const Topology topology =
      Synthetic("package:2 numa:2 l3:1(size=33554432) l2:32(size=1048576) core:1 pu:2")
          .within("0-255");
  CHECK(topology.packages == 2);
  CHECK(topology.numa_nodes == 4);
  CHECK(topology.cores == 128);
  CHECK(topology.cpus == 256);
  CHECK(topology.threads_per_core == 2);
  CHECK(topology.core_kinds.empty());
  REQUIRE(topology.caches.size() == 2);
  CHECK(topology.caches[0].name == "L2");
  CHECK(topology.caches[0].count == 128);
  CHECK(topology.caches[1].bytes == 33554432);
  CHECK(topology.caches[1].count == 4);
}

TEST_CASE("pinning fills physical cores first, however the system numbers them") {
  CHECK(Synthetic("core:3 pu:2").within("0-5").pin_order == Numbers{0, 2, 4, 1, 3, 5});
  CHECK(Synthetic("core:3 pu:2(indexes=0,3,1,4,2,5)").within("0-5").pin_order ==
        Numbers{0, 1, 2, 3, 4, 5});
  CHECK(Synthetic("core:2 pu:4").within("0-7").pin_order == Numbers{0, 4, 1, 5, 2, 6, 3, 7});
  CHECK(Synthetic("pu:3").within("0-2").cores == 3);
}

TEST_CASE("affinity leaves part of a machine") {
  const Topology topology = Synthetic("package:2 core:4 pu:2").within("1-3,5");
  CHECK(topology.affinity == "1-3,5");
  CHECK(topology.machine_cpus == 16);
  CHECK(topology.packages == 1);
  CHECK(topology.cores == 3);
  CHECK(topology.pin_order == Numbers{1, 2, 5, 3});
}

TEST_CASE("a hybrid CPU's fast cores come first, and their siblings last") {
  Synthetic machine("core:5 pu:2");
  machine.add_kind("0-5", 0, "CoreType", "IntelAtom");
  machine.add_kind("6-9", 1, "CoreType", "IntelCore");
  const Topology topology = machine.within("0,2,4,6-9");
  CHECK(topology.pin_order == Numbers{6, 8, 0, 2, 4, 7, 9});
  REQUIRE(topology.core_kinds.size() == 2);
  CHECK(topology.core_kinds[0].name == "IntelCore");
  CHECK(topology.core_kinds[0].cores == 2);
  CHECK(topology.core_kinds[0].cpus == 4);
  CHECK(topology.core_kinds[1].name == "IntelAtom");
  CHECK(topology.core_kinds[1].cores == 3);
}

TEST_CASE("equal cores whose top clocks differ a little are not hybrid") {
  Synthetic machine("core:8 pu:2");
  machine.add_kind("0-11", 0, "FrequencyMaxMHz", "5352");
  machine.add_kind("12-15", 1, "FrequencyMaxMHz", "5517");
  const Topology topology = machine.within("0-15");
  CHECK(topology.core_kinds.empty());
  CHECK(topology.pin_order.front() == 12);
}

TEST_CASE("a hybrid CPU's best cores are no type of their own") {
  Synthetic machine("core:8 pu:1");
  machine.add_kind("0-3", 0, "FrequencyMaxMHz", "4300");
  machine.add_kind("4-5", 1, "FrequencyMaxMHz", "5500");
  machine.add_kind("6-7", 2, "FrequencyMaxMHz", "5800");
  const Topology topology = machine.within("0-7");
  REQUIRE(topology.core_kinds.size() == 2);
  CHECK(topology.core_kinds[0].name == "5800 MHz");
  CHECK(topology.core_kinds[0].cores == 4);
  CHECK(topology.core_kinds[1].name == "4300 MHz");
}

TEST_CASE("the default run of a simulated machine follows from its topology") {
  const auto run_on = [](const char* description) {
    const Topology topology = Synthetic(description).within("0-1023");
    return default_run(Engine::dfs, {topology.cores, topology.cpus});
  };
  CHECK(run_on("core:8 pu:2").n == 17);
  CHECK(run_on("core:8 pu:2").thread_counts == std::vector{1, 2, 4, 8, 16});
  CHECK(run_on("core:16 pu:2").n == 18);
  CHECK(run_on("core:16 pu:2").thread_counts == std::vector{1, 2, 4, 8, 16, 32});
  CHECK(run_on("package:2 core:64 pu:2").n == 19);
  CHECK(run_on("package:2 core:64 pu:2").thread_counts == std::vector{8, 16, 32, 64, 128, 256});
}

#ifdef __linux__
TEST_CASE("a pinned thread has one CPU until it is released") {
  const Topology before = detect_topology();
  const std::unique_ptr<Pinner> pinner = make_pinner();
  pinner->pin(2 * before.cpus - 1);
  CHECK(detect_topology().pin_order == Numbers{before.pin_order.back()});
  pinner->release();
  CHECK(detect_topology().affinity == before.affinity);
}
#endif

#endif

}  // namespace
}  // namespace nqueens::scaling
