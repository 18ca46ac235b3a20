#!/usr/bin/env bash
# --board and --queens, which count, list and solve share.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
cp "$data"/boards/* .

# Nauck's puzzle has two completions, however it is given
expect_output 2 count 8 --queens b4,d5
expect_output 2 count 8 --queens 'B4, D5'
expect_output 2 count --board nauck.txt
expect_output 2 count 8 --board nauck.param
expect_output 2 count --board - <nauck.txt
expect_output 2 count 8 --board - --queens d5 <<<b4
expect_output "$("$nqueens" list 8 --format columns | awk '$4 == 3 && $5 == 1')" \
  list 8 --queens b4,d5 --format columns

# Blocked squares take away exactly the solutions that use them
"$nqueens" list 8 --format columns |
  awk '{ for (r = 0; r < 8; r++) if ($(r + 1) == r || $(r + 1) + r == 5) next; print }' >expected
expect test -s expected
expect_output "$(<expected)" list --board diagonals.param --format columns
expect_output "$(wc -l <expected)" count --board diagonals.param

expect_output 71 count 8 --blocked e8,a1
expect_output 71 count --board - <<<$'n = 8\nblocked:\ne8 a1'
expect_output 0 count 8 --queens b4,d5 --blocked e8
expect_output 0 count --board - <<<$'n = 8\nb4 d5\nblocked: e8'
expect_output '2 0 3 1' solve 4 --blocked b4 --format columns
expect_output '2 0 3 1' list 4 --blocked b4 --format columns
expect_output 2 count 8 --board - --notation pairs-from-0 <<<'(4, 1) (3, 3)'
expect_error 2 '--blocked: expected squares from a1 to h8' count 8 --blocked i9
expect_error 2 '--blocked goes with one n' count 4..8 --blocked a1

# Both engines give the listing's count: directly, through a checkpoint, and in shards
for puzzle in '11 --queens c4' '12 --queens a2,g11' '--board diagonals.param' '--board blocked.txt'; do
  read -r -a options <<<"$puzzle"
  total=$("$nqueens" list "${options[@]}" --format columns | wc -l)
  expect test "$total" -gt 0
  for engine in dfs join; do
    count=(count "${options[@]}" --engine "$engine")
    rm -f whole part-*
    expect_output "$total" "${count[@]}" --verify
    expect_output "$total" "${count[@]}" --checkpoint whole
    expect_output "$total" "${count[@]}" --checkpoint whole
    for i in 0 1 2; do expect_output '' "${count[@]}" --shard "$i/3" --checkpoint "part-$i"; done
    expect_output "$total" merge part-2 part-0 part-1
    expect_status 0 audit whole
  done
done
# The last of those checkpoints is for a puzzle of n = 6, and serves nothing else
expect_status 2 count 6 --checkpoint whole
expect_status 2 count --board blocked.param --checkpoint whole
expect_status 2 merge whole --unique

# A nearly full board of n = 30 is no work
"$nqueens" solve 30 --seed 1 | sed '1~6s/Q/./' >nearly-full
expect_status 0 list --board nearly-full --format columns
expect grep -qx "$("$nqueens" solve 30 --seed 1 --format columns)" stdout
expect_output "$(wc -l <stdout)" count --board nearly-full

# Fixed queens that cannot stand give 0, and the reason
expect_output 0 count 8 --queens a1,b4,d6
expect grep -q 'b4 (row 4, column 1) and d6 (row 2, column 3) attack each other' stderr
expect_output 0 count 8 --queens a1,c1
expect grep -q 'along a row' stderr
expect_output '' list --board blocked.txt --queens a6
expect grep -q 'a6 (row 0, column 0) is on a blocked square' stderr

for command in count list solve; do
  for squares in i1 a9 a0 b4d5 4b ','; do
    expect_error 2 'squares from a1 to h8' "$command" 8 --queens "$squares"
  done
  expect_error 2 'N is missing' "$command" --queens b4
  expect_error 2 'size is 8, but N is 9' "$command" 9 --board nauck.txt
  expect_error 2 "cannot read 'missing'" "$command" --board missing
  expect_error 2 'standard input, line 2' "$command" --board - <<<$'...\n..\n...'
done
for command in count list; do
  expect_error 2 'symmetry' "$command" --board blocked.param --unique
done

# A search from the top row down would take hours or days on these.
ramp=$data/boards/ramp-32.txt
expect_output 1008 count --board "$ramp"
expect_output '' list --board "$ramp" --format columns -o ramp-list
expect test "$(sort -u ramp-list | wc -l)" = 1008
expect_output "$(sed -n 700p ramp-list)" list --board "$ramp" --format columns --skip 699 --limit 1
expect_status 0 solve --board "$ramp" --format columns --uniform
expect grep -qxFf stdout ramp-list
expect_status 0 count --board "$ramp" --by-column
expect test "$(awk '{ sum += $2 } END { print sum }' stdout)" = 1008
expect_output 0 count --board "$data/boards/hall-24.txt"
expect_output '' list --board "$data/boards/hall-24.txt"

# Every later release must audit and resume these samples of the plans for puzzles.
for sample in 'puzzle-dfs-2 173634' 'puzzle-dfs-3 8' 'large-puzzle 112479'; do
  cp "$data/checkpoint-v2-${sample% *}.jsonl" frozen
  expect_status 0 audit frozen --sample all
  expect_output "${sample#* }" resume frozen
  expect test "$(grep -c damaged stderr)" = 0
done
