#!/usr/bin/env bash
# A file is replaced only by a finished result, and a checkpoint or an input never is.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# keeps FILE STATUS TEXT ARGUMENT...   The command fails, and the file is as it was.
keeps() {
  cp "$1" before
  expect_error "${@:2}"
  cmp -s before "$1" || { fail "nqueens ${*:4} changed $1" && cp before "$1"; }
}

bench=(bench --n 8 --threads 1 --repeat 1)
expect_status 0 "${bench[@]}" -o report
expect_output 92 count 8 --checkpoint whole
tail -n +2 whole >headless
iconv -f UTF-8 -t UTF-16 whole >wide
ln -s whole link
for file in whole headless wide link; do
  keeps "$file" 2 'is a checkpoint' list 4 -o "$file"
done
keeps whole 2 'is a checkpoint' solve 4 -o whole
keeps whole 2 'is a checkpoint' "${bench[@]}" -o whole
keeps whole 2 'is a checkpoint' "${bench[@]}" --svg whole
keeps whole 2 'is a checkpoint' compare report --svg whole

printf '.Q..\n....\n....\n....\n' >puzzle
ln puzzle second-name
keeps puzzle 2 'own input' list --board puzzle -o ./puzzle
keeps puzzle 2 'own input' solve --board puzzle -o second-name
# shellcheck disable=SC2094 # the mistake under test
keeps puzzle 2 'own input' solve --board - -o puzzle <puzzle
keeps report 2 'own input' compare report --svg report

# An ending must be true.
expect_error 2 'ends in .png' "${bench[@]}" --svg wrong.PNG
expect_error 2 'ends in .csv' "${bench[@]}" --csv -o wrong.csv
expect_error 2 'ends in .pdf' compare report --svg wrong.pdf
expect_error 2 'ends in .svg' solve 4 -o wrong.svg
expect_error 2 'ends in .json' list 4 --format svg -o wrong.json
expect_error 2 'ends in .gz' list 4 -o wrong.txt.gz
expect_error 2 'ends in .ckpt' list 4 -o wrong.ckpt
expect_error 2 'ends in .csv' merge whole -o wrong.csv
expect_error 2 'ends in .zip' count 8 --checkpoint wrong.zip
expect test -z "$(find . -name 'wrong.*')"
expect_output '' list 4 --format svg -o right.SVG
expect_output '' list 4 --format json -o right.txt
expect_output 92 merge whole -o right.jsonl

# Neither a timeout, a full disk nor a signal costs the old file, or leaves a draft.
echo precious >old
keeps old 3 "'old' is left as it was" list 22 --timeout 0.1 -o old
expect grep -q 'timed out' stderr
for job in 'solve 100000 --format columns' 'list 9' "${bench[*]} --label $(printf '%0900d' 0)"; do
  for file in old new; do
    status=0
    # shellcheck disable=SC2086 # a command and its arguments
    (ulimit -f 1 && "$nqueens" $job -o "$file" &>/dev/null) || status=$?
    expect test "$status" = 4
  done
done
start list 24 --simd scalar --threads 1 --progress -o old 2>progress
wait_until grep -q listing progress
kill $!
wait $! || true
expect test "$(head -c 100 old)" = precious
expect test -z "$(find . -name new -o -name '*draft*')"

# A finished result keeps the file's permissions, and a link stays a link.
chmod 600 old
ln -s old to-old
expect_output '' solve 4 --format columns -o to-old
expect test -L to-old
expect test "$(find old -perm 600 -exec cat {} +)" = '1 3 0 2'

# Pipes and open descriptors are written directly.
mkfifo pipe
cat pipe >from-pipe &
expect_output '' solve 4 --format columns -o pipe
wait $!
expect cmp -s old from-pipe
"$nqueens" solve 4 --format columns -o /dev/stdout >>from-pipe
expect test "$(<from-pipe)" = $'1 3 0 2\n1 3 0 2'

# The timeout ends the wait for a reader that never comes, or never reads.
expect_error 3 'timed out' list 8 -o pipe --timeout 0.1
exec 4<>pipe
expect_error 3 'timed out' solve 1000000 --format columns -o pipe --timeout 0.1
exec 4<&-
