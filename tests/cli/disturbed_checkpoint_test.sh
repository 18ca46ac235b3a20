#!/usr/bin/env bash
# "Saved" must be true, whatever another program does to the checkpoint during the count.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

has_lines() { [[ -f $1 ]] && (($(wc -l <"$1") >= $2)); }
tasks_in() { "$nqueens" status "$1" --json 2>/dev/null | jq .tasks_done; }
count=(count 19 --engine dfs --threads 1)

# disturb COMMAND   Runs it in the middle of a count, which is then stopped. Sets status and finished.
disturb() {
  rm -f file*
  start "${count[@]}" --checkpoint file --json >stdout 2>stderr
  wait_until has_lines file 4
  kill -STOP $!
  eval "$1"
  kill -TERM $!
  kill -CONT $!
  status=0
  wait $! || status=$?
  finished=$(jq .tasks_done stdout)
}

for change in 'head -n 2 file >copy && mv copy file' 'mv file moved' 'rm file' ': >file' \
  'head -c 400 file >copy && cp copy file'; do
  disturb "$change"
  expect test "$status" = 143
  [[ $(tasks_in file) == "$finished" ]] || fail "$change: the file lacks some of $finished tasks"
done

# The new file's own records stay. Task 1000 comes long after those that the count has reached.
expect_output '' "${count[@]}" --shard 1000/1000000 --checkpoint other
disturb 'cp other copy && mv copy file'
expect test "$(tasks_in file)" = "$((finished + 1))"

# Another kind of file is left alone, and the records go beside it.
disturb 'echo notes >copy && mv copy file'
expect test "$status" = 4
expect test "$(<file)" = notes
expect test "$(tasks_in file.rescued-*)" -ge 3
expect test "$(grep -c 'work is saved' stderr)" = 0

# The file comes back while the count runs, and not only at its end.
rm file*
start "${count[@]}" --checkpoint file 2>stderr
wait_until has_lines file 2
rm file
wait_until grep -q 'put back' stderr
expect_error 2 'in use' "${count[@]}" --checkpoint file
kill $!
wait $! || true

# One flipped bit in the version is damage, and not a later format.
expect_output 724 count 10 --checkpoint good
sed '1s/"version":2/"version":3/' good >flipped
expect_output 724 count 10 --checkpoint flipped
expect grep -q "line 1 is damaged" stderr
