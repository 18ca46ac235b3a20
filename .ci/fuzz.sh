#!/usr/bin/env bash
# Each libFuzzer target for a few seconds.
source "$(dirname "$0")/common.sh"

build_with_sanitizers
fixed_layout ctest --test-dir build/sanitize --output-on-failure --no-tests=error -L fuzz
