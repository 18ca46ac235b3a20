#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

holds() { jq -e "$1" stdout >/dev/null || fail "$1 in $(head -c 1500 stdout)"; }

expect_status 0 info --json
available=$(jq .threads_available stdout)
has_hwloc=$(jq '.physical_cores != null' stdout)

# Refusals come before any measuring, which at this size would never end.
refused() { expect_error "$1" "$2" bench --n 26 --timeout 20 "${@:3}"; }
for list in '' ',' '1,' ,1 1,,2 0 -1 1.5 two '1 2' 1.. ..2 1...3 4097 99999999999999999999; do
  refused 2 "such as 1,2,4" --threads "$list"
done
refused 2 "'4..2' must rise" --threads 1,4..2
refused 2 "--repeat must be a whole number from 1" --repeat 0
refused 2 "--stress must be a positive time" --stress 0
refused 2 "--stress is one run" --stress 1 --threads 1,2
refused 2 "--repeat excludes --stress" --stress 1 --repeat 2
refused 2 "only one of" --json --csv
refused 2 "only one of" --json --svg -
refused 2 "only one of" --markdown --csv
refused 2 "only one of" --markdown -o -
refused 2 "only one of" --json --html -
refused 2 "ends in .pdf" --html page.pdf
refused 2 "excludes" --stress 1 --score-time 1
refused 2 "the same file" -o both --svg ./both
refused 2 "excludes" --workload dfs-12-v1
refused 4 "cannot write to 'missing/report.json'" -o missing/report.json
for name in '' dfs dfs-12 dfs-12-1 auto-12-v1 dfs-12-v1x; do
  expect_error 2 "such as dfs-17-v1" bench --workload "$name"
done
expect_error 2 "version" bench --workload dfs-12-v99
refused 2 "unknown engine" --engine fast
refused 4 "cannot write to 'missing/chart.svg'" --svg missing/chart.svg
refused 4 "cannot write to '.': Is a directory" --svg .
for n in 3 32 -1; do expect_error 2 "--n must be a whole number from 4" bench --n "$n"; done

# A run that is cut short before its first round has ended prints nothing, and leaves the files alone.
echo earlier >old.svg
expect_error 3 "timed out" bench --n 20 --timeout 0.1 --svg old.svg -o new.json
expect_error 3 "timed out" bench --n 20 --timeout 0.1 --svg new.svg
expect grep -qx earlier old.svg
expect test ! -e new.svg -a ! -e new.json

# A later one keeps its finished rounds, beside any file that they would replace. The bar passes 1%
# only after the untimed run and nine rounds.
echo earlier >old.json
: >bar
echo earlier >log
"$nqueens" bench --n 15 --threads 1 --repeat 1000 --progress -o old.json --html cut.html \
  --svg /dev/fd/3 >table 2>bar 3>>log &
until grep -qE '^dfs-15-v1 +[1-9][0-9]*\.[0-9]%' bar; do
  kill -0 $!
  sleep 0.05
done
kill -TERM $!
status=0
wait $! 2>/dev/null || status=$?
expect test "$status" = 143
expect grep -qx earlier old.json
expect jq -e '.complete == false and (.results[0].samples | length) >= 8' old-cut-short-1.json >/dev/null
expect grep -q '^Cut short' table
expect grep -q 'Cut short' cut.html
expect test "$(grep -c '^earlier$\|^<svg' log)" = 2

expect_status 0 bench --n 10 --threads 1,2 --repeat 1 --score-time 1ms --json --html page.html
holds '.scores | .workload == "dfs-score-1" and .threads == 2 and .one_thread > 0 and .all_threads > 0'
holds '.complete and ([.timeline[][][2]] | add) == .context.tasks'
expect grep -q 'too short to trust: the scores' stderr
expect test "$(grep -c '^<svg' page.html)" = 4

expect_status 0 bench --n 12 --json
holds '.scores == null'
holds "[.results[].threads] | first == 1 and last == $available"
holds 'all(.results[]; (.samples | length) == 5 and .median_seconds == (.samples | sort)[2])'
holds '.results[0] | .speedup == 1 and .efficiency == 1 and .serial_fraction == null'
holds '.context | .workload == "dfs-12-v1" and .solutions == "14200" and .pinned == false'

# More threads than CPUs all run, however short the work.
many=$((available + 6))
expect_status 0 bench --n 14 --threads "$many,1..2,1" --repeat 2 --simd scalar --json --svg chart.svg
holds "[.results[] | [.threads, .threads_ran]] == [[1, 1], [2, 2], [$many, $many]]"
holds 'all(.results[]; .efficiency + .lost_idle + .lost_slower - 1 | fabs < 1e-9)'
holds '.context.simd == "scalar" and any(.warnings[]; startswith("oversubscribed"))'
expect grep -q "warning: oversubscribed: $many threads" stderr
expect grep -q 'use --repeat 3' stderr
expect test "$(grep -c '<circle' chart.svg)" = 3

expect_status 0 bench --n 10 --threads 1,2 --repeat 3 --progress
expect grep -Eq '^threads +ran +median +spread +solutions/s +efficiency' stdout
expect grep -Eq '^ +1 +1 .* 100\.0% .* 1\.00 +#+$' stdout
expect grep -q '^dfs-10-v1 100.0%' stderr

expect_status 0 bench --n 10 --threads 1,2 --repeat 1 --csv
expect test "$(cut -d , -f 1,2 stdout | xargs)" = 'threads,threads_ran 1,1 2,2'

expect_status 0 bench --n 10 --threads 1 --repeat 1 --svg -
expect test "$(head -c 4 stdout)" = '<svg'

expect_status 0 bench --workload join-12-v1 --threads 1 --label 'SMT | off' -o saved.json --markdown
expect grep -qxF -- '- **Label:** SMT \| off' stdout
expect grep -q '^| 1 | 1 | ' stdout
expect jq -e '.context | .label == "SMT | off" and .workload == "join-12-v1"' saved.json >/dev/null
if [[ -w /dev/full ]]; then
  expect_status 4 bench --n 10 --threads 1 -o /dev/full
  expect grep -q '^threads' stdout
fi

# A reader that has gone does not cost the saved files.
exec {closed}> >(:)
wait $!
"$nqueens" bench --n 10 --threads 1 -o - --html kept.html 1>&"$closed" 2>/dev/null || true
exec {closed}>&-
expect test -s kept.html

if $has_hwloc; then
  expect_status 0 bench --n 10 --threads "1,$many" --repeat 1 --pin --json
  holds '.context.pinned'
  HWLOC_SYNTHETIC='core:4 pu:2' refused 4 "hwloc describes another machine" --pin
else
  refused 2 "--pin needs hwloc" --pin
fi

expect_status 0 bench --n 11 --stress 0.5 --json --svg stress.svg --html stress.html
expect grep -q 'No wrong answer' stress.html
holds ".stress | .complete and .error == null and .threads_ran == $available"
holds '[.stress.intervals[].end_seconds] == [0.25, 0.5]'
expect grep -q 'Throughput' stress.svg
expect_status 0 bench --n 11 --stress 0.25 --threads 1
expect grep -q '^No wrong answer in [0-9]* tasks* on 1 thread' stdout
expect_status 3 bench --n 11 --stress 1h --threads 1 --timeout 0.2 --json
holds '.stress.complete == false'

expect_status 0 bench --n 11 --stress 0.5 --threads 1 --csv
expect test "$(cut -d , -f 1,13 stdout | xargs)" = 'end_seconds,complete 0.25, 0.5,true'

# A reader that goes away does not cost the saved report.
("$nqueens" bench --n 11 --stress 7 --threads 1 -o unread.json || true) | grep -q ' ms '
expect jq -e '.stress | (.complete | not) and (.intervals | length) > 0' unread.json >/dev/null

# A test that is killed has left the intervals that had ended.
for format in --csv --no-progress; do
  : >record
  "$nqueens" bench --n 11 --stress 7 --threads 1 "$format" >record &
  until grep -qE '^0\.25,|^ +250 ms' record; do
    kill -0 $!
    sleep 0.02
  done
  kill -KILL $!
  status=0
  wait $! 2>/dev/null || status=$?
  expect test "$status" = 137
done
