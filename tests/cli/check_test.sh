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

# Bad input never ends in "valid"
expect_error 2 'standard input holds no board' check </dev/null
expect_error 2 'standard input, line 2: column 7' check <<<$'1 3 0 2\n1 3 0 7'
printf '.Q..\n...Q\nQ..\n..Q.\n' >ragged
expect_error 2 "'ragged', line 3: this row has 3 squares" check ragged
expect_error 2 "cannot read 'missing'" check missing
expect_error 2 "cannot read '.'" check .
expect_error 2 'unexpected argument' check boards boards
