#!/usr/bin/env bash
# bench/compare.sh, against stand-ins for other counters.
compare=$(realpath "$(dirname "$0")/../../bench/compare.sh")
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

program=$nqueens
nqueens=$compare # what the harness runs
with=(--nqueens "$program" --engine dfs)
time='[0-9]+\.[0-9]{3}'

expect_status 0 "${with[@]}" --name peer 7..8 -- "$program" count '{n}' --simd scalar
expect test "$(grep -Ec "^n = [78]: nqueens dfs $time s, peer $time s, ratio [0-9.]+$" stdout)" = 2

# The size goes last where there is no {n}, and the programs take turns.
for who in ours theirs; do
  printf '#!/bin/sh\necho "%s $*" >>log\necho 92\n' "$who" >"$who"
  chmod +x "$who"
done
expect_status 0 --nqueens ./ours --rounds 2 --csv --name 'a, b' 08 -- ./theirs -q
round=$'ours count 8 --engine auto --threads 1\ntheirs -q 8'
expect test "$(<log)" = "$round"$'\n'"$round"
expect test "$(sed -E "s/$time/T/" stdout)" = $'program,n,seconds\nnqueens,8,T\n"a, b",8,T'

for text in 'Q({n}) = 14200.' 'n={n}: 14,200 solutions in 0.1s' '{n},14200,150'; do
  expect_status 0 "${with[@]}" --rounds 1 12 -- echo "$text"
done
for text in '' 91 920 0.92 92.5 92ms; do
  expect_error 1 "nqueens counts 92, but echo printed" "${with[@]}" 8 -- echo "$text"
done

expect_error 4 "failed with status 3" "${with[@]}" 8 -- sh -c 'echo 92; exit 3'
expect_error 4 "unknown engine" --nqueens "$program" --engine fast 8 -- echo 92
expect_error 2 "after --" "${with[@]}" 8
expect_error 2 "give N or A..B" "${with[@]}" eight -- echo
expect_error 2 "must rise" "${with[@]}" 9..8 -- echo
expect_error 2 "--rounds must be" "${with[@]}" --rounds 0 8 -- echo
expect_error 2 "cannot run" --nqueens ./missing 8 -- echo
