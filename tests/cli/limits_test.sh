#!/usr/bin/env bash
# Under a limit on processes or address space, a command answers or exits 4, and never aborts.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

command -v prlimit >/dev/null || exit 77
# A sanitizer reserves terabytes of address space.
prlimit --as=500000000 "$nqueens" --version >/dev/null 2>&1 || exit 77

# Root has no limit on processes, so it takes a user number that has none running. That user may be
# unable to reach the build folder.
as_user=()
if ((EUID == 0)); then
  as_user=(setpriv --reuid $((40000 + $$ % 20000)) --regid 65534 --clear-groups)
  "${as_user[@]}" true || exit 77
  chmod 777 .
fi
cp "$nqueens" program
"${as_user[@]}" ./program --version &>/dev/null || exit 77 # or the libraries that it loads
listed=$("$nqueens" list 11 --format columns --threads 1)

# The harness runs "$nqueens". Here its first argument is an option for prlimit.
under() { "${as_user[@]}" prlimit "$1" ./program "${@:2}"; }
nqueens=under

says_fewer_than() {
  grep -qE "running on [0-9]+ of $1 threads: .*ulimit" stderr || fail "no notice in '$(<stderr)'"
}

for limit in --nproc=5 --as=512000000 --data=100000000; do
  expect_output 14772512 "$limit" count 16 --threads 64
  says_fewer_than 64
  expect_output "$listed" "$limit" list 11 --format columns --threads 64
  says_fewer_than 64
  expect_status 0 "$limit" bench --n 13 --threads 64 --repeat 1 --json
  says_fewer_than 64
  expect jq -e '.results[0].threads < 64 and any(.warnings[]; startswith("fewer"))' stdout >/dev/null
done

# Not even the threads that draw progress, watch for signals and save the checkpoint can start.
expect_output 365596 --nproc=1 count 14 --threads 4 --progress --checkpoint saved
expect grep -q 'running on 1 of 4 threads' stderr
expect_output "$listed" --nproc=1 list 11 --format columns --threads 4 --progress
expect_status 0 --nproc=1 bench --n 11 --threads 2 --stress 0.25

# From the least address space in which the program loads, up to room for a second thread.
least=10
until under --as=${least}000000 count 4 >/dev/null 2>&1; do least=$((least + 4)); done 2>/dev/null
for more in 0 3 8 20 70 90 150; do
  for job in 'count 17' 'list 11 --format columns' 'bench --n 15 --engine join --repeat 1'; do
    status=0
    # shellcheck disable=SC2086 # a command and its arguments
    under --as=$((least + more))000000 $job --threads 8 >stdout 2>stderr || status=$?
    case $status:$job in
      0:count*) expect test "$(<stdout)" = 95815104 ;;
      0:list*) expect test "$(<stdout)" = "$listed" ;;
      0:bench*) ;; # it checks its own answers
      4:*) expect grep -q memory stderr ;;
      *) fail "$job in $((least + more)) MB: exit $status: $(<stderr)" ;;
    esac
    expect test "$(grep -c ' 0 MB' stderr)" = 0
  done
done
