#!/usr/bin/env bash
# Puzzles with more rows than a mask holds.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# make_puzzle N STEP   Writes a random solution to `hidden`, and without every STEP-th row to `puzzle`.
make_puzzle() {
  "$nqueens" solve "$1" --seed 1 --format columns >hidden
  tr -s ' ' '\n' <hidden | grep . | awk -v n="$1" -v step="$2" '
    BEGIN { print "letting n = " n; print "letting init = [" }
    (NR - 1) % step != 0 { print "[" NR - 1 "," $1 "]," }
    END { print "]" }' >puzzle
}

for size_and_step in '40 3' '10000 800'; do
  # shellcheck disable=SC2086
  make_puzzle $size_and_step
  expect_output '' list --board puzzle --format columns -o all
  expect grep -qxFf hidden all
  expect_output valid check all
  expect_output "$(wc -l <all)" count --board puzzle
  expect_output "$(tail -n +2 all)" list --board puzzle --format columns --skip 1
  for how in --random --uniform; do
    expect_status 0 solve --board puzzle --format columns "$how"
    expect grep -qxFf stdout all
  done
done
expect_status 0 count --board puzzle --json
expect grep -qF "\"n\":10000,\"count\":\"$(wc -l <all)\",\"complete\":true" stdout
expect_error 2 '32' count --board puzzle --engine=join

# A large puzzle has shards, checkpoints and checks like any other count.
make_puzzle 200 8
total=$("$nqueens" list --board puzzle --format columns | wc -l)
expect_output "$total" count --board puzzle --verify
expect_status 0 count --board puzzle --estimate
expect_status 0 count --board puzzle --shard 0/2 --checkpoint 0.ckpt
expect_status 0 count --board puzzle --shard 1/2 --checkpoint 1.ckpt
expect_status 3 merge 0.ckpt
expect_output "$total" merge 0.ckpt 1.ckpt
expect_status 0 audit 0.ckpt 1.ckpt
expect_output "$total" resume 0.ckpt --shard all
make_puzzle 200 9
expect_error 2 'another puzzle of n = 200' count --board puzzle --checkpoint 1.ckpt

make_puzzle 20000 2
expect_output '' solve --board puzzle --format columns -o finished
expect_output valid check finished
fixed() { tr -s ' ' '\n' <"$1" | sed -n '2~2p'; }
expect cmp <(fixed finished) <(fixed hidden)

echo precious >file
expect_error 2 '10000' list --board puzzle --format columns -o file
expect_error 2 '33 empty' list 34 --queens a1 -o file
expect_error 2 '33 empty' count 34 --queens a1
expect test "$(<file)" = precious
