#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# Every format
expect_output $'.Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..' list 4
expect_output '[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]' list 4 --format json
expect_output $'[".Q..","...Q","Q...","..Q."]\n["..Q.","Q...","...Q",".Q.."]' list 4 --format jsonl
expect_output $'1 3 0 2\n2 0 3 1' list 4 --format columns
expect_output $'b4 d3 a2 c1\nc4 a3 d2 b1' list 4 --format algebraic

# The smallest boards
expect_output '[[]]' list 0 --format json
expect_output '[["Q"]]' list 1 --format json
for n in 2 3; do
  expect_output '[]' list "$n" --format json
  expect_output '' list "$n"
done

# The first solutions, with columns counted from 1. Up to n = 12 they are OEIS A141843.
while read -r -a published; do
  columns=()
  for column in "${published[@]}"; do columns+=($((column - 1))); done
  expect_output "${columns[*]}" list "${#columns[@]}" --limit 1 --format columns
done <<'END'
1 3 5 2 4
2 4 6 1 3 5
1 3 5 7 2 4 6
1 5 8 6 3 7 2 4
1 3 6 8 2 4 9 7 5
1 3 6 8 10 5 9 2 4 7
1 3 5 7 9 11 2 4 6 8 10
1 3 5 8 10 12 6 11 2 7 9 4
1 3 5 2 9 12 10 13 4 6 8 11 7
1 3 5 7 12 10 13 4 14 9 2 6 8 11
1 3 5 2 10 12 14 4 13 9 6 15 7 11 8
1 3 5 2 13 9 14 12 15 6 16 7 4 11 8 10
1 3 5 2 8 11 15 7 16 14 17 4 6 9 12 10 13
1 3 5 2 8 15 12 16 13 17 6 18 7 4 11 9 14 10
1 3 5 2 4 9 13 15 17 19 7 16 18 11 6 8 10 12 14
1 3 5 2 4 13 15 12 18 20 17 9 16 19 8 10 7 14 6 11
1 3 5 2 4 9 11 14 18 22 19 23 20 24 10 21 6 8 12 16 13 7 17 15
1 3 5 2 4 9 11 13 15 17 19 23 25 27 24 26 6 10 7 16 8 12 14 21 18 20 22
END

# The same bytes on any number of threads and with any kernel
"$nqueens" list 11 --format json -t 1 >reference
expect test "$(jq length reference)" = 2680
for options in '-t 2' '-t 8' '--simd scalar' '--progress' '--no-progress'; do
  # shellcheck disable=SC2086
  expect_status 0 list 11 --format json $options
  expect cmp -s reference stdout
done
expect test ! -s stderr
expect_status 0 list 11 --progress
expect grep -q 'listing 100.0%' stderr

# --unique and --limit
expect_output $'0 2 4 1 3\n1 4 2 0 3' list 5 --unique --format columns
expect test "$("$nqueens" list 12 --unique --format columns | wc -l)" = 1787
expect_output "$(jq -c '.[:1000]' reference)" list 11 --format json --limit 1000 -t 8
expect_output '[]' list 30 --format json --limit 0
expect_output $'1 3 0 2\n2 0 3 1' list 4 --format columns --limit 3

# Files and pipes
expect_output '' list 11 --format json -o file
expect cmp -s reference file
expect_status 0 list 8 --unique --format svg
expect cmp -s stdout "$data/../../docs/images/classes-8.svg"
expect test "$(grep -c '#board' stdout) $(grep -c '#queen' stdout)" = '12 96'
"$nqueens" list 20 2>stderr | head -n 1 >stdout || fail 'list 20 | head failed'
expect test "$(cat stdout stderr)" = 'Q...................'
expect_error 4 'missing/file' list 8 -o missing/file
if [[ -w /dev/full ]]; then
  expect_error 4 'cannot write' list 20 -o /dev/full
  expect_error 4 'cannot write' list 8 --format svg -o /dev/full
fi
expect_error 3 'incomplete' list 22 --timeout 0.1 -o /dev/null

# Bad input is refused before the output file is touched
refused() {
  expect_error 2 "$@" -o file
  expect cmp -s reference file
}
for n in 33 8.5 eight 99999999999999999999; do refused 'from 0 to 32' list "$n"; done
refused '-1' list -1
refused 'N is missing' list
refused 'algebraic or svg' list 8 --format xml
refused 'use --format columns' list 27 --format algebraic
refused 'use --limit' list 20 --format svg
refused '--limit must be' list 8 --limit=-1
refused '--threads must be' list 8 -t 100000
refused 'scalar' list 8 --simd mmx
refused '--colour' list 8 --colour
refused 'symmetry' list 8 --unique --queens b4
