# shellcheck shell=bash
# Sourced by each *_test.sh, whose first argument is the program. Runs in an empty folder.
set -euo pipefail

nqueens=$(realpath "${1:?usage: $0 PATH/TO/nqueens}")
data=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)/data
scratch=$(mktemp -d)
export nqueens data
cd "$scratch"
failures=0

# No test may touch the user's own checkpoints, and a slow machine must not make a count look long.
export XDG_STATE_HOME=$scratch/state NQUEENS_SAVE_AFTER=1h
unset NQUEENS_KEEP_AFTER

finish() {
  local status=$?
  rm -rf "$scratch"
  ((failures == 0)) || status=1
  exit "$status"
}
trap finish EXIT

fail() {
  echo "FAILED: $*" >&2
  failures=$((failures + 1))
}

# expect_status STATUS ARGUMENT...   Leaves the program's output in the files stdout and stderr.
expect_status() {
  local expected=$1 status=0
  shift
  "$nqueens" "$@" >stdout 2>stderr || status=$?
  ((status == expected)) || fail "nqueens $*: exit $status, expected $expected: $(head -c 500 stderr)"
}

# expect_output TEXT ARGUMENT...   Exit 0, and exactly TEXT with a final newline (or nothing).
expect_output() {
  local expected=$1
  shift
  expect_status 0 "$@"
  printf '%s' "${expected:+$expected$'\n'}" | cmp -s - stdout ||
    fail "nqueens $*: printed '$(head -c 500 stdout)', expected '$expected'"
}

# expect_error STATUS TEXT ARGUMENT...   No result, and a message that contains TEXT.
expect_error() {
  local status=$1 message=$2
  shift 2
  expect_status "$status" "$@"
  [[ ! -s stdout ]] || fail "nqueens $*: printed '$(head -c 500 stdout)' beside an error"
  grep -qF -- "$message" stderr || fail "nqueens $*: said '$(head -c 500 stderr)', expected '$message'"
}

# expect COMMAND...   Any command that must succeed.
expect() {
  "$@" || fail "$*"
}

# start ARGUMENT...   Starts the program in the background, where $! is its process. The shell would
# have it ignore SIGINT there, and nohup may have done the same to SIGHUP, so this undoes both.
start() {
  perl -e '$SIG{INT} = $SIG{HUP} = "DEFAULT"; exec @ARGV' "$nqueens" "$@" &
}

# wait_until COMMAND...   For a condition that must come true, however slow the machine is.
wait_until() {
  local deadline=$((SECONDS + 300))
  until "$@" &>/dev/null; do
    ((SECONDS < deadline)) || { fail "waited in vain for: $*" && exit; }
    sleep 0.01
  done
}

# stop_when CONDITION ARGUMENT...   Runs the program until the shell code CONDITION holds, and then
# stops it with SIGTERM. Unlike a --timeout, that comes neither too early nor too late.
stop_when() {
  local status=0
  rm -f stdout stderr
  "$nqueens" "${@:2}" >stdout 2>stderr &
  wait_until eval "$1"
  kill $!
  wait $! || status=$?
  ((status == 143)) || fail "nqueens ${*:2}: exit $status after SIGTERM: $(head -c 500 stderr)"
}
