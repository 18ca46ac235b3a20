#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

expect_output $'.Q..\n...Q\nQ...\n..Q.' solve 4
expect_output '[[".Q..","...Q","Q...","..Q."]]' solve 4 --format json
expect_output '[[]]' solve 0 --format json
expect_output 'Q' solve 1 --random

# Large boards are written in pieces
for options in '' '--seed 1'; do
  # shellcheck disable=SC2086
  expect_output '' solve 100001 --format columns -o large $options
  expect test "$(wc -l <large) $(wc -w <large)" = '1 100001'
  expect_output valid check large
done
"$nqueens" solve 1000000 --format columns 2>stderr | head -c 5 >stdout || fail 'solve | head failed'
expect test "$(cat stdout stderr)" = '1 3 5'

# A seed repeats a board, and --random says which one it drew
expect_status 0 solve 50 --random --format columns
drawn=$(<stdout)
seed=$(sed -n 's/.*--seed //p' stderr)
expect_output "$drawn" solve 50 --random --seed "$seed" --format columns
expect test "$("$nqueens" solve 50 --seed $((seed + 1)) --format columns)" != "$drawn"

# Puzzles
expect_output '1 3 5 0 2 4' solve --board "$data/boards/blocked.txt" --format columns
expect_output '' solve 64 --queens a1,bl63,c10 --format columns -o finished
expect_output valid check finished
expect test "$(cut -d ' ' -f 2,55,64 finished)" = '63 2 0'
expect_status 0 solve --board "$data/boards/blocked.txt" --format svg
marks=$(for name in queen fixed blocked; do grep -c "href=\"#$name\"" stdout; done | xargs)
expect test "$marks" = '5 1 3'

# No answer leaves the output file alone
echo precious >file
expect_error 1 'no solution for n = 2' solve 2 -o file
expect_error 1 'no solution for n = 3' solve 3 --random -o file
expect_error 1 'the puzzle has no solution' solve 6 --queens a1 -o file
expect_error 1 'a1 (row 7, column 0) and h8 (row 0, column 7) attack' solve 8 --queens a1,h8 -o file
expect_error 3 'timed out' solve 10000000 --seed 1 --format columns --timeout 1ms -o file
# With two opposite quarters blocked, 64 queens must share 63 diagonals.
free=$(printf '.%.0s' {1..32})
for row in {1..64}; do
  if ((row <= 32)); then echo "$free${free//./X}"; else echo "${free//./X}$free"; fi
done >quarters
expect_error 1 'the puzzle has no solution' solve --board quarters -o file
expect_error 3 'timed out' solve 30 --uniform --timeout 0.1 -o file
expect_error 2 'from 0 to 100000000' solve 100000001 -o file
expect_error 2 'from 0 to 10000000,' solve 10000001 --random -o file
expect_error 2 'from 0 to 1000000,' solve 1000001 --queens a1 -o file
expect_error 2 'ends at n = 10000: use --format columns' solve 10001 -o file
expect_error 2 'ends at n = 1000: use --format columns' solve 1001 --format svg -o file
expect_error 2 '--seed must be' solve 8 --seed lucky -o file
expect_error 2 'N is missing' solve -o file
expect test "$(<file)" = precious
expect_error 4 'cannot write' solve 8 -o missing/file
