#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

lines() { wc -l <"$1"; }
records() { grep -c '"value"' "$1" || true; }
tasks() { head -n 1 "$1" | jq .tasks; }

has_lines() { (($(lines "$1") >= $2)); }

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

# What a release has written must audit, merge and resume in every later one. Each lacks some tasks.
for sample in 'v1-dfs 2680 11' 'v1-join 2680 11' 'v1-join-even 14200 12' 'v2-join 2680 11' \
  'v2-join-plan-2 365596 14' 'v1-puzzle-dfs 38 9 --queens c5' 'v1-puzzle-join 38 9 --queens c5'; do
  read -ra words <<<"$sample"
  cp "$data/checkpoint-${words[0]}.jsonl" frozen
  expect_status 0 audit frozen --sample all
  expect_status 0 status frozen --json
  missing=$(jq '.tasks - .tasks_done' stdout)
  expect test ! -s stderr
  head -n 1 frozen >other-shard
  expect_output '' count "${words[@]:2}" --shard 0/1 --checkpoint other-shard
  expect_output "${words[1]}" merge frozen other-shard
  before=$(records frozen)
  expect_output "${words[1]}" count "${words[@]:2}" --checkpoint frozen
  expect test "$(grep -vcE 'resuming|confirmed' stderr)" = 0
  expect test "$(records frozen)" = "$((before + missing))"
done
expect_status 0 status "$data/checkpoint-v2-join.jsonl" --json
expect jq -e '.tasks_done == 15 and .tasks_confirmed == 5
  and (.runs | map(.label) | sort) == ["", "Zürich {\"rack\": 7}", "second"]' stdout >/dev/null

# Killed again and again, on changing threads, it keeps its records and computes none twice. Scalar
# code keeps it busy, and a round counts only if the kill met a count that had begun and not ended.
for job in 'dfs 15 2279184' 'join 16 14772512'; do
  read -r engine n total <<<"$job"
  : >killed
  met=0
  for ((round = 1; met < 4 && round <= 40; ++round)); do
    cp killed before
    "$nqueens" count "$n" --engine "$engine" --simd scalar --checkpoint killed \
      -t $((round % 3 + 1)) &>/dev/null &
    wait_until has_lines killed $(($(lines before) + 2))
    kill -KILL $! 2>/dev/null || true
    status=0
    wait $! 2>/dev/null || status=$?
    expect cmp -s <(head -n "$(lines before)" before) <(head -n "$(lines before)" killed)
    if ((status == 137 && $(records killed) + 2 < $(tasks killed))); then
      met=$((met + 1))
    else
      met=0
      : >killed
    fi
  done
  expect test "$met" = 4
  expect_output "$total" count "$n" --checkpoint killed
  expect test "$(records killed)" = "$(tasks killed)"
done

# A running count holds its file. A signal saves, and says how to resume.
for stop in INT:130 TERM:143; do
  : >held
  start count 19 --engine dfs --simd scalar --checkpoint held -t 1 >held.out 2>held.err
  wait_until has_lines held 2
  expect_error 2 'in use by another process' count 19 --checkpoint held
  expect_error 2 'in use by another process' merge held -o held
  expect_status 0 status held --json
  expect jq -e '.tasks_done > 0 and .fraction < 1 and .cpu_seconds_left > 0' stdout >/dev/null
  kill -s "${stop%:*}" $!
  status=0
  wait $! || status=$?
  expect test "$status" = "${stop#*:}"
  expect test ! -s held.out
  expect grep -q "saved in 'held', and the same command will resume" held.err
done

# Times add up.
recorded=$(jq -s '.[1:] | map(.wall_us) | add / 1e6' held)
stop_when "has_lines held $(($(lines held) + 1))" count 19 --checkpoint held -t 1 --json
expect jq -e ".seconds > $recorded and .complete == false" stdout >/dev/null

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
