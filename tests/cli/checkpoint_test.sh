#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

lines() { wc -l <"$1"; }

# wait_for_lines FILE K
wait_for_lines() {
  local deadline=$((SECONDS + 120))
  until (($(lines "$1") >= $2)); do
    ((SECONDS < deadline)) || exit 1
    sleep 0.005
  done
}

# expect_refusal TEXT FILE ARGUMENT...   Exit 2, and the file is as it was.
expect_refusal() {
  local message=$1 file=$2
  shift 2
  cp "$file" before
  expect_error 2 "$message" count "$@" --checkpoint "$file"
  expect cmp -s before "$file"
}

# A finished file answers again without changing, and decides the engine.
expect_output 14200 count 12 --engine join --checkpoint done.ckpt
expect jq -es '.[0].tasks == length - 1 and (.[1:] | map(.value | tonumber) | add) == 14200' \
  done.ckpt >/dev/null
cp done.ckpt before
expect_status 0 count 12 --checkpoint done.ckpt --json
expect test "$(jq -r '.engine + .count' stdout)" = join14200
expect_output 1787 count 12 --checkpoint done.ckpt --unique --verify
expect cmp -s before done.ckpt

# Files of format version 1 must resume in every later release. Each lacks some tasks.
for engine in dfs join; do
  cp "$data/checkpoint-v1-$engine.jsonl" frozen
  expect_status 0 audit frozen --sample all
  expect_output 2680 count 11 --checkpoint frozen
  expect test "$(grep -vc resuming stderr)" = 0
  expect test "$(lines frozen)" = "$(($(head -n 1 frozen | jq .tasks) + 1))"
done

# Killed again and again, on changing threads, it never computes a recorded task twice.
RANDOM=4
for job in 'dfs 16 14772512' 'join 17 95815104'; do
  read -r engine n total <<<"$job"
  : >killed
  for round in 1 2 3 4 5 6 7 8; do
    "$nqueens" count "$n" --engine "$engine" --checkpoint killed -t $((round % 3 + 1)) &>/dev/null &
    ((round > 1)) || wait_for_lines killed 2
    sleep "0.0$((RANDOM % 5))$((RANDOM % 10))"
    kill -KILL $! 2>/dev/null || true
    wait $! 2>/dev/null || true
  done
  expect_output "$total" count "$n" --checkpoint killed
  expect test "$(lines killed)" = "$(($(head -n 1 killed | jq .tasks) + 1))"
done

# A running count holds its file. A signal saves, and says how to resume.
for stop in INT:130 TERM:143; do
  : >held
  "$nqueens" count 19 --engine dfs --checkpoint held -t 1 >held.out 2>held.err &
  wait_for_lines held 2
  expect_error 2 'in use by another process' count 19 --checkpoint held
  kill -s "${stop%:*}" $!
  status=0
  wait $! || status=$?
  expect test "$status" = "${stop#*:}"
  expect test ! -s held.out
  expect grep -q "saved in 'held', and the same command will resume" held.err
done

# Times add up.
recorded=$(jq -s '.[1:] | map(.wall_us) | add / 1e6' held)
expect_status 3 count 19 --checkpoint held --timeout 0.2 --json
expect jq -e ".seconds > $recorded + 0.1 and .complete == false" stdout >/dev/null

# Damage is reported by line, and costs only the damaged record.
expect_output 724 count 10 --engine dfs --checkpoint good
sed '5s/"value":"/&1/' good >damaged
expect_output 724 count 10 --checkpoint damaged
expect grep -q "'damaged' line 5 is damaged" stderr
expect test "$(lines damaged)" = "$(($(lines good) + 1))"

sed '1s/"tasks":/&1/' good >headless
expect_error 2 'resume the count' merge headless
expect_output 724 count 10 --checkpoint headless
expect grep -q "'headless' line 1 is damaged" stderr
expect test "$(lines headless)" = "$(($(lines good) + 1))"
expect_output 724 merge headless

{ printf '\xef\xbb\xbf' && head -n 9 good | sed 's/$/\r\n\r/'; } >windows
expect_output 724 count 10 --checkpoint windows
expect grep -q ': 8 of' stderr
expect test "$(lines stderr)" = 1

# Refusals
expect_refusal 'of n = 10, not of n = 11' good 11
expect_refusal 'not of a puzzle' good 10 --queens a1
expect_refusal 'of the dfs engine' good 10 --engine join
expect_refusal 'not with a range' good 9..10
sed '1s/"tasks":/&1/' good >headless
expect_refusal 'not of n = 11' headless 11
printf 'my only copy' >notes
expect_refusal 'not an nqueens checkpoint' notes 10
expect_error 2 'is a folder' count 8 --checkpoint .
expect_error 2 'must name a file' count 8 --checkpoint ''
expect_error 4 'cannot write' count 8 --checkpoint missing/file

# A limit on file size stands in for a full disk.
status=0
(ulimit -f 4 && "$nqueens" count 14 --engine dfs --checkpoint full >stdout 2>stderr) || status=$?
expect test "$status" = 4
expect test ! -s stdout
expect grep -q "cannot write to 'full'" stderr
expect_output 365596 count 14 --checkpoint full
expect grep -q resuming stderr
