#!/usr/bin/env bash
# The manual's recipe for nqueens-mpi, on two hosts that talk over TCP. Each is a network namespace
# with a host name of its own, joined to the other and to nothing else. Making them needs root.
# shellcheck source=tests/recipes/recipes.sh
source "$(dirname "$0")/recipes.sh"

[[ -x $nqueens-mpi && $(mpirun --version 2>/dev/null) == *'Open MPI'* ]] || exit 77
space=nqueens-test-$$ # with -1 or -2 after it

remove_hosts() {
  local status=$? host
  for host in 1 2; do
    ip netns pids "$space-$host" | xargs -r kill -KILL 2>/dev/null || true
    ip netns delete "$space-$host" || true
  done
  return "$status"
}
ip netns add "$space-1" 2>/dev/null || exit 77
trap 'set +e; remove_hosts; finish' EXIT
ip netns add "$space-2"
ip -n "$space-1" link add name wire type veth peer name wire netns "$space-2" || exit 77
for host in 1 2; do
  ip -n "$space-$host" address add "192.0.2.$host/24" dev wire
  ip -n "$space-$host" link set dev wire up
  ip -n "$space-$host" link set dev lo up
  echo "192.0.2.$host" >>hosts
  mkdir "home-$host"
done
mv hosts home-1

# In place of ssh: ./log-in ADDRESS COMMAND. The hosts have separate working folders.
cat >log-in <<EOF
#!/bin/sh
host=\${1##*.}
shift
exec ip netns exec "$space-\$host" unshare --uts \\
  sh -c "hostname host-\$host && cd '$PWD/home-\$host' && \$*"
EOF
chmod +x log-in
ln -s "$nqueens-mpi" bin/nqueens-mpi
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_plm_rsh_agent=$PWD/log-in
export ASAN_OPTIONS=${ASAN_OPTIONS:+$ASAN_OPTIONS:}detect_leaks=0 # Open MPI's own

command=$(recipe long-counts.md mpirun | sed 's/26/17/g')
launch() { ./log-in 192.0.2.1 timeout 200 "$command" --engine dfs "$@" >stdout 2>stderr; }

rank_on() {
  local pid
  for pid in $(ip netns pids "$space-$1"); do
    [[ $(cat "/proc/$pid/comm" 2>/dev/null) != nqueens-mpi ]] || echo "$pid"
  done
}

saved=home-1/q17.ckpt
: >"$saved"
for victim in 2 1; do
  wanted=$(($(wc -l <"$saved") + 30))
  launch --simd scalar --threads 1 &
  until (($(wc -l <"$saved") >= wanted)); do
    kill -0 $! || { cat stderr && exit 1; }
    sleep 0.01
  done
  kill -KILL "$(rank_on "$victim")"
  status=0
  wait $! || status=$?
  expect test "$status" != 0 -a "$status" != 124 # 124: the job hung
  expect test "$(grep -cxE '[0-9]+' stdout)" = 0
  expect_status 3 merge "$saved"
done

# Each rank takes its whole machine.
expect launch --json
expect grep -q resuming stderr
each=$("$nqueens" info --json | jq .threads_available)
expect jq -e ".count == \"95815104\" and .threads == 2 * $each" stdout >/dev/null
expect_output 95815104 merge "$saved"

# A record names the host that computed it.
expect_status 0 status "$saved" --json
expect jq -e '[.runs[].label] | unique == ["host-1", "host-2"]' stdout >/dev/null
