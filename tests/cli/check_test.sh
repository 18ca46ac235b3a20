#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# It reads whatever list and solve print
for format in board json jsonl columns algebraic; do
  for command in 'list 1' 'list 9' 'solve 26'; do
    # shellcheck disable=SC2086
    "$nqueens" $command --format "$format" >boards
    expect_output valid check boards
  done
done
expect_output valid check - <boards
for n in 0 2; do expect_output valid check < <("$nqueens" list "$n" --format json); done

# expect_faults INPUT OUTPUT
expect_faults() {
  expect_status 1 check <<<"$1"
  [[ $(<stdout) == "$2" ]] || fail "check of '$1' printed '$(<stdout)'"
}
expect_faults $'1 3 0 2\n\n1 3 2 0\n2 0 3 1\n0 2 0 3' "\
board 2, line 3: d3 (row 1, column 3) and c2 (row 2, column 2) attack each other along a diagonal
board 4, line 5: a4 (row 0, column 0) and a2 (row 2, column 0) attack each other along a column"
expect_faults $'Q.Q\n...\nQ..' \
  'board 1, line 1: a3 (row 0, column 0) and c3 (row 0, column 2) attack each other along a row'
expect_faults $'Q..\n...\nQ.Q' \
  'board 1, line 1: a3 (row 0, column 0) and a1 (row 2, column 0) attack each other along a column'
expect_faults "$(seq -s ' ' 100)" \
  'board 1, line 1: (row 0, column 0) and (row 1, column 1) attack each other along a diagonal'
expect_faults "$(<"$data/boards/nauck.txt")" \
  'board 1, line 2: unfinished: 2 of 8 queens, and row 0 has none'
expect_faults 'b4 d3 c1' 'board 1, line 1: unfinished: 3 of 4 queens, and row 2 has none'

expect_faults $'.X\nX.' 'board 1, line 1: unfinished: 0 of 2 queens, and row 0 has none (X and # were read as blocked squares: a queen is Q)'

# Only the first faults are shown
expect_status 1 check < <(yes 0 1 3 2 | head -n 50)
expect test "$(grep -c '^board ' stdout)" = 20
expect test "$(tail -n 1 stdout)" = 'and 30 more boards with a fault'

# It says how much it passed over, and takes a notation
expect_output valid check <<<$'Solver 2.1\n1 3 0 2\nDone in 3 ms'
expect grep -q 'passed over 2 lines' stderr
expect_output valid check --notation numbered <<<'7 1 3 0 2'
expect_error 2 'unknown notation' check --notation chess </dev/null

# Bad input never ends in "valid"
expect_error 2 'standard input holds no board' check </dev/null
expect_error 2 'line 1:' check <<<'{"solutions": [], "error": "crashed"}'
expect_error 2 'line 1:' check --all 2 <<<'Segmentation fault'
expect_error 2 'standard input, line 2: column 7' check <<<$'1 3 0 2\n1 3 0 7'
printf '.Q..\n...Q\nQ..\n..Q.\n' >ragged
expect_error 2 "'ragged', line 3: this row has 3 squares" check ragged
expect_error 2 "cannot read 'missing'" check missing
expect_error 2 "cannot read '.'" check .
expect_error 2 'unexpected argument' check boards boards

# Boards as people and other programs save them
cp "$data"/boards/* .
for file in zero-one.txt labelled.txt pairs.txt sheet-solution.csv size-first.txt pipes.txt \
  board.fen assignment.txt facts.lp; do
  expect_output valid check "$file"
  expect grep -q 'read 1 board of size 4$' stderr
done
for file in separators.txt footer.txt pasted-answer.txt; do
  expect_output valid check --all 4 "$file"
  expect grep -q 'read 2 boards of size 4$' stderr
done
expect_output valid check digits.txt
expect grep -q 'read 1 board of size 8$' stderr
expect_output valid check <<<$'1 3 0 2\n0 2 4 1 3'
expect grep -q 'read 2 boards of sizes 4 to 5$' stderr
expect_output 76 count --board sheet-corners.csv
expect_output 8 count --board sheet-one-queen.csv
expect_faults "$(<sheet-attack.csv)" \
  'board 1, line 1: a4 (row 0, column 0) and a2 (row 2, column 0) attack each other along a column'
expect_faults "$(<bad-board-as-title.txt)" \
  'board 1, line 1: d4 (row 0, column 3) and d3 (row 1, column 3) attack each other along a column'
expect_error 2 'the size and the board disagree' check wrong-size.txt
expect_error 2 "'*' could be a queen or a blocked square: write Q for a queen, X for" \
  count --board stars.txt
expect_output 62 count --board - < <(tr '*' X <stars.txt)

# --all wants each solution once, in any order
for n in 0 1 2 3 6; do
  for format in board json jsonl columns algebraic; do
    expect_output valid check --all "$n" < <("$nqueens" list "$n" --format "$format")
  done
done
"$nqueens" list 8 --format columns >all
expect_output valid check --all 8 < <(nl all)
expect_output valid check --all 8 < <(sort -k 5 all)
expect_output valid check --all 8 < <("$nqueens" list 8 --one-based)

# expect_roll_call N OUTPUT
expect_roll_call() {
  expect_status 1 check --all "$1"
  [[ $(<stdout) == "$2" ]] || fail "check --all $1 printed '$(<stdout)', expected '$2'"
}
for line in 1 40 92; do
  solution=$(sed -n "${line}p" all)
  expect_roll_call 8 "missing: $solution" < <(sed "${line}d" all)
  expect_roll_call 8 "repeated: $solution" < <(sed "${line}p" all)
done
expect_roll_call 4 $'missing: 1 3 0 2\nrepeated: 2 0 3 1' <<<$'2 0 3 1\n3 1 4 2'
expect_roll_call 4 'missing: 1 3 0 2' </dev/null
expect_roll_call 4 'board 3, line 3: its size is 1, not 4' <<<$'1 3 0 2\n2 0 3 1\nQ'
expect_roll_call 4 'missing: 3 1 4 2' <<<'2 4 1 3'
expect_roll_call 4 'missing: 3142' <<<'2413'
expect_roll_call 4 'missing: c4 a3 d2 b1' <<<'b4 d3 a2 c1'
expect_roll_call 4 'missing: (1, 3) (2, 1) (3, 4) (4, 2)' <<<'(1,2) (2,4) (3,1) (4,3)'
expect_roll_call 4 'missing: 2Q1/Q3/3Q/1Q2' <<<'1Q2/3Q/Q3/2Q1'
expect_roll_call 4 'missing: ["..Q.","Q...","...Q",".Q.."]' <<<'[".Q..","...Q","Q...","..Q."]'
expect_roll_call 4 $'missing:\n..Q.\nQ...\n...Q\n.Q..' <<<$'.Q..\n...Q\nQ...\n..Q.'
expect_status 1 check --all 32 < <("$nqueens" solve 32)
sed "s/^missing://" stdout >absent
expect_output valid check absent
expect_error 2 '--all' check --all 33 all

# --one-based
expect_output $'2 4 1 3\n3 1 4 2' list 4 --one-based
expect_output "$("$nqueens" solve 200 --format columns | awk '{ for (i = 1; i <= NF; i++) $i += 1 } 1')" \
  solve 200 --one-based
expect_error 2 '--one-based goes with --format columns' list 4 --one-based --format json
