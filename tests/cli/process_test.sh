#!/usr/bin/env bash
# Signals, standard descriptors and the terminal.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

long_count=(count 21 --engine dfs --threads 1 --progress)

# The program saves, and then dies of the signal. A shell cannot tell that from an exit status.
for stop in HUP:1 INT:2 TERM:15; do
  rm -f stderr
  perl -e '$SIG{INT} = $SIG{HUP} = "DEFAULT"; system @ARGV; print $? & 127' \
    sh -c 'echo $$ >pid; exec "$@"' sh "$nqueens" "${long_count[@]}" --checkpoint saved \
    >died-of 2>stderr &
  wait_until grep -qs counting stderr
  kill -s "${stop%:*}" "$(<pid)"
  wait $!
  expect test "$(<died-of)" = "${stop#*:}"
  expect grep -q "saved in 'saved'" stderr
done

# A signal that was ignored at the start stays ignored. The log must grow after it, or the signal
# that ends the test could hide a stop.
rm stderr
(trap '' INT HUP && exec "$nqueens" "${long_count[@]}" 2>stderr) &
wait_until grep -qs counting stderr
kill -s INT $! && kill -s HUP $!
lines=$(wc -l <stderr)
has_gone_on_or_ended() { (($(wc -l <stderr) >= lines + 2)) || ! kill -0 $!; }
wait_until has_gone_on_or_ended
kill $! || true
status=0
wait $! || status=$?
expect test "$status" = 143

# Closed standard descriptors. The timeouts only turn a hang into a failure.
expect_status 2 status - --timeout 20 <&-
expect_error 2 'cannot read standard input' count --board - --timeout 20 <&-
status=0
"$nqueens" count 12 --progress --checkpoint closed <&- >&- 2>&- || status=$?
expect test "$status" = 4
expect_output 14200 merge closed
expect test "$(grep -vc '^{.*}$' closed)" = 0

# --timeout covers a pipe that is silent, that has no writer yet, or that nobody reads.
mkfifo pipe
for command in count list solve; do
  expect_error 3 'timed out' "$command" --board - --timeout 0.05 <>pipe
done
expect_error 3 'timed out' count --board pipe --timeout 0.05
expect_error 3 'timed out' merge pipe --timeout 0.05
status=0
"$nqueens" list 16 --timeout 0.2 1<>pipe 2>stderr || status=$?
expect test "$status" = 3

# Control characters in a name or an argument are shown, not sent.
red=$'\e[31m\xc2\x9b\r'
has_controls() { LC_ALL=C grep -q $'[\e\x9b\r]' "$@"; }
cp closed "copy$red"
for arguments in "status $red" "count $red" "count 8 --engine $red" "$red" "status copy$red" \
  "audit copy$red"; do
  # shellcheck disable=SC2086 # a command and its arguments
  "$nqueens" $arguments &>said || true
  if has_controls said; then fail "control characters in: $(cat -v said)"; fi
done
expect_error 2 '\u001b[31m' status "$red"

# Only util-linux's `script` takes a command in this way.
if script --version &>/dev/null; then
  for terminal in xterm:yes dumb:no; do
    TERM=${terminal%:*} script -qec "'$nqueens' count 12 --progress" /dev/null </dev/null >screen
    expect grep -q '100.0%' screen
    expect test "$(grep -q $'\e' screen && echo yes || echo no)" = "${terminal#*:}"
  done
fi
