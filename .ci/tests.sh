#!/usr/bin/env bash
# A new user's first commands, then every test, in the Release build that users get. The benchmarks
# are built too, and warnings are errors.
source "$(dirname "$0")/common.sh"

# The optional parts. ./run installs the rest.
need libbenchmark-dev libopenmpi-dev openmpi-bin parallel iproute2
share_objects
[[ $(./run count 8) == 92 ]] || die "./run count 8"
quietly cmake --install build/release --prefix build/release/installed
[[ $(./run count 8 2>&1) == 92 ]] || die "./run had something to say with nothing to build"
[[ $(./run count 20) == 39029188884 ]] || die "./run count 20"
# Two hosts are two network namespaces, which not every machine lets us make.
unshare --net ip link add type veth 2>/dev/null || may_skip=recipes/mpi_cluster
check_tests ./run tests
need chromium fonts-dejavu-core
bash tests/bench/page_test.sh build/release/bin/nqueens
[[ $(ctest --test-dir build/release -N -L python) == *"Tests: 1" ]] || die "./run tests left out pytest"
expect_kernels AVX2 build/release c++ -march=native
expect_kernels AVX3_DL build/release c++ -march=sapphirerapids
