#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

json() { jq -e "$1" stdout >/dev/null || fail "$(cat stdout) does not satisfy $1"; }

# Results
expect_output 92 count 8
expect test ! -s stderr
expect_output 724 count 010
expect_output 12 count 8 --unique
for engine in auto dfs join; do
  expect_output $'0 1\n1 1\n2 0\n3 0\n4 2\n5 10\n6 4' count 0..6 --engine "$engine"
  expect_output $'0 1\n1 1\n2 0\n3 0\n4 1\n5 2\n6 1' count 0..6 --engine "$engine" --unique
  expect_output 73712 count 13 --engine "$engine" --threads 3 --memory 64M
  expect_output 2680 count 11 --engine "$engine" --simd scalar
  expect_output 8 count 8 --queens b8 --engine "$engine"
done
expect_output '5 10' count 5..5

expect_status 0 count 12 --json --threads 3 --engine dfs --simd scalar
json '.n == 12 and .count == "14200" and .complete and .engine == "dfs" and .threads == 3
  and .simd == "scalar" and .seconds > 0 and .tasks_done == .tasks and (has("partial_count") | not)'
expect_status 0 count 7..8 --json --unique
expect test "$(jq -c '[.n, .count, .unique]' stdout | tr -d '\n')" = '[7,"6",true][8,"12",true]'

# Verifying
expect_output 1787 count 12 --unique --verify
expect grep -q 'total for n = 12 equals the published value' stderr
expect grep -q 'classes for n = 12 equals the published value' stderr
expect grep -qE 'verified: [1-9][0-9]* of [0-9]+ tasks' stderr
expect_output 8 count 8 --queens b8 --verify
expect grep -q 'no published value' stderr

# Progress
expect_output 14200 count 12 --progress
expect grep -q '^counting 12 100.0%' stderr
expect_output 14200 count 12 --no-progress
expect test ! -s stderr

# A count cut short is never a total.
expect_error 3 'timed out: the count of n = 24 is incomplete' count 24 --engine dfs --timeout 0.2
stop_when 'grep -q ^counting stderr' count 24 --engine dfs --progress --json --unique
json '.complete == false and (has("count") | not) and (.partial_count | test("^[0-9]+$"))
  and .tasks_done < .tasks'
stop_when 'test -s stdout' count 1..24 --engine dfs
expect test "$(head -n 1 stdout)" = '1 1'
expect test "$(grep -c '^24 ' stdout)" = 0

for stop in INT:130 TERM:143; do
  rm stderr
  start count 24 --engine dfs --progress >stdout 2>stderr
  wait_until test -s stderr
  kill -s "${stop%:*}" $!
  status=0
  wait $! || status=$?
  expect test "$status" = "${stop#*:}"
  expect test ! -s stdout
done

# Estimating
expect_status 0 count 12 --estimate
expect grep -q '^n = 12: about .* of memory' stdout
expect_status 0 count 14 --estimate --json --shard 1/4 --engine join --threads 2 --memory 24M
json '.complete == false and (has("count") | not) and .samples >= 6 and .shard == "1/4"
  and .low_seconds < .estimated_seconds and .estimated_seconds < .high_seconds
  and .memory_bytes > 0 and .memory_bytes <= 24 * 1024 * 1024'
expect_error 3 'timed out' count 26 --engine dfs --estimate --timeout 0.1
expect_status 0 count 14 --estimate --checkpoint part
expect test ! -e part
expect_output '' count 14 --engine dfs --shard 1..3/4 --checkpoint part
cp part before
expect_status 0 count 14 --estimate --checkpoint part --json
json ".engine == \"dfs\" and .tasks_done == $(($(wc -l <part) - 1)) and .estimated_seconds > 0"
expect_output 'n = 14, shard 2/4: no task is left' count 14 --estimate --shard 2/4 --checkpoint part
expect_error 2 'of n = 14, not of n = 15' count 15 --estimate --checkpoint part
expect cmp -s before part

# One set of white rows
expect_output 47878002 count 24 --white-rows 0x2521FB
expect_output 1 count 4 --white-rows 9
expect_output 0 count 4 --white-rows 0
expect_error 2 'beyond the 4 rows' count 4 --white-rows 0x10
for mask in 2521FB 0x 0x100000000 ''; do
  expect_error 2 'as in 0x2521FB' count 24 --white-rows "$mask"
done
expect_error 2 'not with a range' count 4..6 --white-rows 1

# Bad input
expect_error 2 '0 to 32' count
for n in 33 4.5 eight 1e1 99999999999999999999 ..5 4..33 4...6; do
  expect_error 2 'to 32' count "$n"
done
expect_status 2 count -1
expect_error 2 'from 6 to 32' count 6..4
expect_error 2 'auto, dfs or join' count 8 --engine fast
expect_error 2 scalar count 8 --simd mmx
expect_error 2 --threads count 8 --threads 0
expect_error 2 --memory count 8 --memory lots
expect_error 2 --timeout count 8 --timeout soon
expect_error 2 'not both' count 8 --progress --no-progress
expect_error 2 'not with a range' count 4..6 --queens a1
expect_error 2 'not with a range' count 4..6 --board puzzle.txt
expect_error 2 symmetry count 8 --queens a1 --unique
expect_error 2 symmetry count 8 --queens a1 --unique --estimate
expect_error 4 'one thread needs' count 20 --engine join --memory 1M --checkpoint file
expect test ! -e file

if [[ -w /dev/full ]]; then
  status=0
  "$nqueens" count 8 >/dev/full 2>stderr || status=$?
  expect test "$status" = 4
fi
