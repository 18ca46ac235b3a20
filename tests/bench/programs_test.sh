#!/usr/bin/env bash
# usage: programs_test.sh PATH/TO/nqueens_benchmarks PATH/TO/nqueens_time_chart
time_chart=$(realpath "$2")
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

nqueens=$time_chart
printf 'program,n,seconds\r\nA & B,17,20\r\nA & B,16,3\r\n"c, d",16,0.5\r\n"c, d",16,0.05\r\n' >times.csv
expect_status 0 'One core' <times.csv
expect test "$(grep -c '<polyline' stdout) $(grep -c '<circle' stdout)" = '2 3'
for text in 'A &amp; B' 'c, d' 'One core' 'Board size n' 0.01 100; do
  expect grep -qF ">$text</text>" stdout
done
expect_error 2 "no rows" </dev/null
for row in a,16 a,16,0 a,16,1s a,1.5,2 a,99,1 ,16,1; do
  expect_error 2 "line 2: expected program,n,seconds" <<<$'a,15,1\n'"$row"
done
