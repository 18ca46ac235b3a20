#!/usr/bin/env bash
# Every test, built by clang with warnings as errors, under AddressSanitizer and UBSan.
source "$(dirname "$0")/common.sh"

build_with_sanitizers
fixed_layout ctest --test-dir build/sanitize --output-on-failure --no-tests=error -LE fuzz
