#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

plain=$nqueens
program=$nqueens-mpi
[[ -x $program && $(mpirun --version 2>/dev/null) == *'Open MPI'* ]] || exit 77

# Loopback and shared memory only. Open MPI leaves memory allocated when it exits.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_btl=self,vader
export ASAN_OPTIONS=${ASAN_OPTIONS:+$ASAN_OPTIONS:}detect_leaks=0
launcher=(mpirun --oversubscribe --bind-to none)

# The harness runs "$nqueens". Here its first argument is the number of ranks.
on_ranks() { "${launcher[@]}" -np "$1" "$program" "${@:2}"; }
nqueens=on_ranks

for ranks in 1 2 3; do
  expect_status 0 "$ranks" count 16 --threads 1 --json --checkpoint "ranks$ranks"
  expect jq -e ".count == \"14772512\" and .threads == $ranks" stdout >/dev/null
  expect test "$("$plain" merge "ranks$ranks")" = 14772512
done
expect_output $'0 1\n1 1\n2 0\n3 0\n4 1\n5 2' 3 count 0..5 --unique --verify --threads 2
expect_output "$("$plain" count 14 --queens c3)" 2 count --board - --queens c3 \
  < <(yes .............. | head -n 14)
expect_error 2 '0 to 32' 2 count 33
expect_error 3 'timed out' 2 count 24 --engine dfs --timeout 0.2

if command -v taskset >/dev/null && (($(getconf _NPROCESSORS_ONLN) > 1)); then
  cpu=$(taskset -cp $$ | grep -oE '[0-9]+$')
  "${launcher[@]}" -np 2 taskset -c "$cpu" "$program" count 8 >stdout 2>stderr
  expect grep -q 'rank 1 is pinned to one core' stderr
  "${launcher[@]}" -np 2 taskset -c "$cpu" "$program" count 8 --threads 1 >stdout 2>stderr
  expect test ! -s stderr
fi

# Ranks that may all use the same CPUs divide them.
expect_status 0 2 count 16 --json
half=$((($("$plain" info --json | jq .threads_available) + 1) / 2))
expect jq -e ".threads == 2 * $half" stdout >/dev/null

# Release 1 began this count. Every rank must follow its plan, though a new count takes a later one.
cp "$data/begun-by-release-1.jsonl" old
expect_status 0 2 count 20 --shard 0/16 --threads 1 --checkpoint old
expect "$plain" audit old --sample all >stdout 2>stderr

# Each rank in turn is stopped in mid-run, and the run resumes on another number of ranks.
: >killed
for victim in 1:KILL 0:KILL 1:TERM; do
  rm -f rank*.pid
  wanted=$(($(wc -l <killed) + 20))
  # shellcheck disable=SC2016 # the rank's own shell expands these
  "${launcher[@]}" -np 2 sh -c 'echo $$ >"rank$OMPI_COMM_WORLD_RANK.pid" && exec "$@"' sh \
    "$program" count 17 --engine dfs --simd scalar -t 1 --checkpoint killed >stdout 2>stderr &
  until (($(wc -l <killed) >= wanted)); do
    kill -0 $!
    sleep 0.01
  done
  kill -s "${victim#*:}" "$(cat "rank${victim%:*}.pid")"
  status=0
  wait $! || status=$?
  expect test "$status" != 0
  expect test "$(grep -cxE '[0-9]+' stdout)" = 0
done
expect grep -q 'rank 1 was stopped by a signal' stderr
expect_output 95815104 3 count 17 --checkpoint killed
expect grep -q resuming stderr

if command -v ldd >/dev/null; then
  expect test "$(ldd "$plain" | grep -c libmpi)" = 0
fi
