#!/usr/bin/env bash
# The automatic checkpoint, resume, status, and the hints that they print.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

own=$XDG_STATE_HOME/nqueens
json() { jq -e "$1" stdout >/dev/null || fail "$(cat stdout) does not satisfy $1"; }
said() { grep -qE -- "$1" stderr || fail "said '$(cat stderr)', expected '$1'"; }
nothing_is_kept() { [[ -z $(ls -A "$own") ]] || fail "left behind: $(ls -A "$own")"; }

# start ARGUMENT...   In the background, saving at once. Scalar code on one thread keeps it busy.
start() {
  : >started.err
  NQUEENS_SAVE_AFTER=10ms "$nqueens" "$@" -t 1 --simd scalar >started.out 2>started.err &
  started=$!
}

# stop SIGNAL
stop() {
  kill -s "$1" "$started"
  wait "$started" 2>/dev/null || true
}

is_midway() { "$nqueens" status --json | jq -es 'any(.tasks_done > 0 and .tasks_done < .tasks)'; }
has_ended() { ! kill -0 "$started"; }

# stop_midway SIGNAL ARGUMENT...   Fails if the signal came too late, so that it can be tried again.
stop_midway() {
  rm -rf "$own"
  start "${@:2}"
  until is_midway || has_ended; do sleep 0.01; done
  stop "$1"
  is_midway
}

# follow_hints FILE   Runs the commands that the output offers, through a shell and as printed.
follow_hints() {
  sed -nE 's/^.*(go on|gather the records|earlier total) with: //p' "$1" >hints
  [[ -s hints ]] || fail "no hint in: $(cat "$1")"
  bash hints >stdout 2>stderr || fail "$(cat hints): $(cat stderr)"
}

# A short count writes nothing, even when it is stopped, and nor does one that is told not to.
NQUEENS_SAVE_AFTER='' expect_output 14200 count 12
expect test ! -s stderr
expect_error 3 'nothing is saved' count 24 --timeout 0.1
NQUEENS_SAVE_AFTER=1ms expect_error 3 'timed out' count 24 --timeout 0.2 --no-checkpoint
expect test ! -e "$own"
expect_error 2 'no unfinished count' resume
expect_output '' status --json
expect_error 2 'only one of them' count 8 --no-checkpoint --checkpoint file
NQUEENS_SAVE_AFTER=soon expect_error 2 NQUEENS_SAVE_AFTER count 8

# The file comes on time although no task ends: the first of this count takes hours. The log tells
# the time left all the same.
start count 30 --engine dfs
wait_until grep -qE '^counting 30 .* 0/[0-9]+ tasks, .* left, until [0-9]{4}.*, saved' started.err
wait_until grep -qF "saving this count in '$own/q30-dfs.ckpt'" started.err
expect_status 0 status --json
json '.n == 30 and .running and .tasks_done == 0 and .seconds_left == null'
expect_error 2 'running already' resume
expect_error 3 'counting on without saving' count 30 --engine dfs --timeout 0.1
said 'in use by another process'
stop KILL
expect_status 0 status --json
json '.running == false'
rm "$own/q30-dfs.ckpt"

# Every kind of job goes on after a signal: by the same command, by resume, and by the hint.
{ echo X............... && for _ in {1..15}; do echo ................; done; } >puzzle.txt
"$nqueens" solve 40 | awk 'NR * 7 % 40 < 20 { sub(/Q/, ".") } 1' >large.txt
ways=(same resume hint)
round=0
for job in '16' '16 --board puzzle.txt' '13..16' '16 --unique' '23 --symmetry half-turn' \
  '15 --by-column' '16 --board puzzle.txt --by-column' '16 --engine dfs --verify' \
  '15 --by-square' '40 --board large.txt' '40 --board large.txt --by-column'; do
  read -ra words <<<"$job"
  expected=$("$nqueens" count "${words[@]}" --no-checkpoint 2>/dev/null)
  way=${ways[round++ % 3]}
  if [[ $way == hint ]]; then signal=TERM; else signal=KILL; fi
  wait_until stop_midway "$signal" count "${words[@]}"
  expect_status 0 status --json
  json '(.running | not) and (.complete | not) and (has("count") | not)'
  case $way in
    same) expect_output "$expected" count "${words[@]}" ;;
    resume) mv puzzle.txt away.txt && expect_output "$expected" resume && mv away.txt puzzle.txt ;;
    hint) follow_hints started.err && expect test "$(cat stdout)" = "$expected" ;;
  esac
  said 'resuming from'
  nothing_is_kept
done

# A job goes on as its latest command asked.
wait_until stop_midway KILL count 15 --by-square --svg first.svg
start count 15 --by-square --svg second.svg
wait_until grep -q second.svg "$own/q15-by-square/nqueens-job.json"
stop KILL
expect_status 0 resume
expect test -s second.svg -a ! -e first.svg

# A job whose description is removed puts it back. Any of its files stands for the whole job.
start count 29..30 --engine dfs
wait_until grep -q 'saving this count' started.err
rm "$own"/q29..30-dfs/nqueens-job.json
stop TERM
expect_status 0 status --json
json '.job == "count 29..30 --engine=dfs"'
wait_until stop_midway KILL count 16 --unique
(cd "$own/q16-unique" && "$nqueens" resume ./q16.ckpt) >stdout 2>stderr
expect test "$(cat stdout)" = 1846955
nothing_is_kept

# A long count ends with a closing line, and its records are kept. They never answer for it again.
export NQUEENS_SAVE_AFTER=1ms NQUEENS_KEEP_AFTER=1ms
expect_output 2279184 count 15 --engine dfs -t 2
said 'n = 15 has 2279184 solutions.* on 2 threads.*A000170'
said "kept in '$own/finished/"
expect_output 2279184 merge "$own"/finished/*
said 'n = 15 has 2279184 solutions.*A000170'
expect test "$(grep -c confirmed stderr)" = 0
expect_output '' status --json
cp "$own"/finished/* "$own/q15-dfs.ckpt"
NQUEENS_KEEP_AFTER=1h expect_output 2279184 count 15 --engine dfs
expect test "$(grep -c resuming stderr)" = 0
expect test "$(find "$own/finished" -type f | wc -l)" = 2
cp stderr printed
follow_hints printed
expect test "$(cat stdout)" = 2279184
expect_status 0 count 14 --by-column
said 'n = 14 has 365596 solutions.*A000170'
# A puzzle's name is the same in every release, and in whatever order its squares are typed.
for squares in a10,b2 b2,a10; do
  expect_status 0 count 16 --queens c3 --blocked $squares --engine dfs
  said "kept in .*-q16-dfs-72cce8e1944f3c1c.ckpt'"
done
rm -r "$own/finished"
# The classes take a second count beside the user's file. Resuming that one still gives the classes.
NQUEENS_KEEP_AFTER=0.001ms expect_output 1846955 count 16 --unique --checkpoint total
mv "$own"/finished/* "$own"
mkdir elsewhere && cd elsewhere
NQUEENS_KEEP_AFTER=0.001ms expect_output 1846955 resume
said "resuming from '.*/total'"
cd .. && rm -r "$own/finished"
unset NQUEENS_KEEP_AFTER

# Whatever is wrong with the folder or the file, the count goes on.
echo 'not a checkpoint' >"$own/q15.ckpt"
expect_output 2279184 count 15
echo 'nor is this' >"$own/q15.ckpt"
expect_output 2279184 count 15
expect grep -qx 'not a checkpoint' "$own/q15.ckpt.unreadable"
expect grep -qx 'nor is this' "$own/q15.ckpt.2.unreadable"
head -n 3 "$data/checkpoint-v2-join.jsonl" >"$own/q15.ckpt"
expect_output 2279184 count 15
said 'not of n = 15; it is now'
: >blocker
XDG_STATE_HOME=$PWD/blocker expect_output 2279184 count 15
said 'counting on without saving: cannot create'
XDG_STATE_HOME='' HOME='' expect_output 2279184 count 15
said 'neither XDG_STATE_HOME nor HOME'
XDG_STATE_HOME='' HOME='' expect_error 2 'neither XDG_STATE_HOME nor HOME' resume
XDG_STATE_HOME=relative HOME=$PWD/home expect_output 2279184 count 15
said "in '$PWD/home/.local/state/nqueens/q15.ckpt'"
(ulimit -f 2 && "$nqueens" count 15 --engine dfs 2>&1) | cat >stderr
said 'counting on without saving: cannot write'
said '^2279184$'
export NQUEENS_SAVE_AFTER=1h

# A shard's file knows its shard and label, even before it has a record.
start count 30 --engine dfs --shard 3..4/16 --label laptop --checkpoint early
wait_until grep -q laptop early
stop KILL
expect_error 2 'shards hold plain counts' resume early --unique
start resume early --json
wait_until grep -q '^counting 30' started.err
stop TERM
cp started.out stdout
json '.shard == "3..4/16"'
expect_status 0 status early --json
json '.files[0] | .shard == "3..4/16" and .label == "laptop"'
expect test ! -s stderr

name=$'-it\'s a\tshard'
expect_output '' count 13 --shard 1/3 --label laptop --checkpoint whole-shard
head -n 5 whole-shard >"./$name"
expect_status 0 status -- "$name"
expect grep -q 'shard 1/3 is not running' stdout
expect grep -q 'left at its recent pace' stdout
cp stdout printed
follow_hints printed
said 'shard 1/3 is finished'
expect_status 0 status "./$name" --json
json '.seconds_left == 0 and .files[0].finished and all(.runs[]; .label == "laptop")
  and (.last_record | fromdate) > now - 3600 and (has("count") | not)'
expect_status 0 status whole-shard
expect grep -q 'shard 1/3 is finished' stdout
expect test "$(grep -c missing stdout)" = 0

sed '$d' whole-shard >almost
cat almost almost >twice
expect_status 0 status twice whole-shard
expect grep -qx 'twice: shard 1/3 is finished, but only together with the other files' stdout
expect grep -qx 'whole-shard: shard 1/3 is finished' stdout
head -n 5 whole-shard >beyond
expect_output 73712 count 13 --checkpoint beyond -t 1
said 'beyond shard 1/3'
head -n "$(wc -l <whole-shard)" beyond >stopped-in-time
expect_output '' resume stopped-in-time
said 'shard 1/3 is finished'
expect cmp -s stopped-in-time <(head -n "$(wc -l <whole-shard)" beyond)
expect_status 0 status beyond --json
json '.count == "73712" and .complete'
cp whole-shard beyond
expect_output 9233 resume beyond --shard all --unique
cp whole-shard other
expect_output '' resume other --shard 2/3 --label friend
expect_status 0 status other --json
json '.files[0] | .shard == "2/3" and .label == "friend" and .finished'

# What a merge lacks, its hints finish. The merged file of several shards belongs to none of them.
expect_output '' count 13 --shard 0/3 --label '<b>desk|top</b>' --checkpoint first
for files in whole-shard 'whole-shard -o one' 'whole-shard first' 'whole-shard first -o two'; do
  # shellcheck disable=SC2086
  expect_status 3 merge $files
  cp stderr printed
  follow_hints printed
  expect test "$(cat stdout)" = 73712
done
expect_status 3 merge whole-shard first -o gathered
expect_output 73712 resume gathered

expect_status 0 merge first other --markdown
expect grep -q '^- \*\*Total:\*\* 73712 solutions' stdout
expect grep -q 'Check passed.*A000170' stdout
expect grep -q 'CPU time' stdout
expect test "$(grep -cE '^\| .* \| [0-9.]+% \| .* \| [0-9-]{10} \| [0-9-]{10} \|$' stdout)" = 3
expect grep -qF '| &lt;b&gt;desk\|top&lt;/b&gt; |' stdout
expect_status 3 merge first --markdown
expect grep -q 'not known yet' stdout

# A symmetric count is a count like any other, and its file is mistaken for no other.
for i in 0 1; do expect_output '' count 18 --symmetry half-turn --shard $i/2 --checkpoint half$i; done
expect_output 18104 merge half0 half1
expect_status 0 merge half0 half1 --markdown
expect grep -q 'Check passed.*A032522' stdout
expect_error 2 'half-turn solutions, not of all' count 18 --checkpoint half0
expect_error 2 'symmetric' merge half0 half1 --unique
cp "$data/checkpoint-v2-half-turn.jsonl" frozen
expect_status 0 audit frozen --sample all
said 'half-turn solutions has no second route'
expect_output 3000 resume frozen

# Files of earlier releases name their boards too.
for sample in 'v1-dfs 2680' 'v1-join-even 14200' 'v1-puzzle-join 38' 'v2-join 2680'; do
  cp "$data/checkpoint-${sample% *}.jsonl" frozen
  expect_output "${sample#* }" resume frozen --shard all
done
: >empty
expect_error 2 "cannot read 'absent'" resume absent
expect_error 2 empty resume empty
expect test ! -e absent -a ! -s empty

expect_status 2 count 40
sed -n "s/.*an estimate.*: //p" stderr >hints
expect bash -c "$(cat hints) 1ms >/dev/null"
