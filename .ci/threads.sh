#!/usr/bin/env bash
# The concurrent tests under ThreadSanitizer. It cannot see the synchronisation inside the stock
# oneTBB, and suppressions would hide real races too, so oneTBB is built with it as well.
source "$(dirname "$0")/common.sh"
source .ci/debian.sh

need_build_packages
need dpkg-dev
tbb=$PWD/build/tbb-thread

if [[ ! -d $tbb/prefix ]]; then
  unpack_source "$tbb/source" onetbb
  quietly cmake -S "$tbb/source" -B "$tbb/build" -DCMAKE_BUILD_TYPE=RelWithDebInfo \
    -DCMAKE_CXX_FLAGS_RELWITHDEBINFO="-O1 -g1 -DNDEBUG" -DCMAKE_INSTALL_LIBDIR=lib \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DTBB_SANITIZE=thread "${only_tbb[@]}"
  quietly cmake --build "$tbb/build"
  quietly cmake --install "$tbb/build" --prefix "$tbb/prefix"
fi

# Threads share nothing inside a kernel, so one target is enough.
quietly cmake --preset thread -DTBB_DIR="$tbb/prefix/lib/cmake/TBB" -DNQUEENS_VECTOR_TARGETS="AVX2;NEON"
compile build/thread nqueens_tests nqueens_race
end_of_build
export TSAN_OPTIONS=halt_on_error=1

# Silence counts only if a planted race is heard.
report=$(fixed_layout build/thread/bin/nqueens_race 2>&1) && die "the planted race went unnoticed"
[[ $report == *"data race"* ]] || die "the planted race failed for another reason: $report"

# The checks on a total start no thread.
check_tests fixed_layout ctest --test-dir build/thread -R '^parallel/' -E '^parallel/totals$'
