#!/usr/bin/env bash
# Every test, in the Release build that users get, with the benchmarks built and warnings as errors.
source "$(dirname "$0")/common.sh"

need_build_packages
./run tests
[[ $(./run count 8) == 92 ]] || die "./run count 8"
[[ $(./run count 8 2>&1) == 92 ]] || die "./run had something to say with nothing to build"
