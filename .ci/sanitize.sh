#!/usr/bin/env bash
# The tests and a few seconds of each fuzzer, built by clang under AddressSanitizer and UBSan.
source "$(dirname "$0")/common.sh"

need_build_packages
need clang-16 libclang-rt-16-dev llvm-16  # the last puts names in stack traces
quietly cmake --preset sanitize -DCMAKE_CXX_COMPILER=clang++-16 "$(targets_to_test SSE4)"
compile build/sanitize
end_of_build

# A sanitizer cannot start under the limits that cli/limits sets. The recipes test the manual, and
# run no code that the other tests leave out.
may_skip=cli/limits check_tests fixed_layout ctest --test-dir build/sanitize -E '^recipes/'
