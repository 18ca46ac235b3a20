#!/usr/bin/env bash
# usage: programs_test.sh PATH/TO/nqueens_benchmarks
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/../cli/harness.sh"

# The small case of each suite. A wrong count would exit with 1.
expect_status 0 --benchmark_min_time=0.001 --benchmark_format=json \
  --benchmark_filter='/8/|^(count|list)/.*/13/|textbook/13|balance/dfs/12|balance/join/14'
holds() { jq -e "$1" stdout >/dev/null || fail "$1"; }
holds '[.benchmarks[].name | split("/")[0]] | contains(["balance", "baseline", "count", "library", "list"])'
holds 'all(.benchmarks[]; .error_occurred | not)'
holds '.benchmarks[] | select(.name | startswith("balance/dfs")) | .balance_256 <= .balance_64'
holds '.benchmarks[] | select(.name | startswith("count/dfs/13/")) | .label == "dfs-13-v1"'
expect_status 2 --benchmark_filter=nothing

expect_status 0 --chart --benchmark_min_time=0.001 --benchmark_repetitions=2 \
  --benchmark_filter='textbook/(8|12)/|^count/join/1[23]/'
expect test "$(grep -c '<polyline' stdout) $(grep -c '<circle' stdout)" = '2 4'
for text in textbook join 'Board size n'; do expect grep -qF ">$text</text>" stdout; done
expect_error 2 "none of those ran" --chart --benchmark_min_time=0.001 --benchmark_filter=library
