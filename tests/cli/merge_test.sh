#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# The CRC-32 of standard input, which gzip keeps in its trailer, lowest byte first.
crc32() { gzip -c | tail -c 8 | od -An -N4 -tx1 | awk '{ print $4 $3 $2 $1 }'; }

# forge FILE LINE VALUE   The file with another value in one record, sealed as the docs describe.
forge() {
  local header record
  header=$(sed -n '1s/,"crc".*//p' "$1")
  record=$(sed -n "$2{s/\"value\":\"[0-9]*\"/\"value\":\"$3\"/;s/,\"crc\".*//;p;}" "$1")
  head -n $(($2 - 1)) "$1"
  printf '%s,"crc":"%s"}\n' "$record" "$(printf %s "$header$record" | crc32)"
  tail -n +$(($2 + 1)) "$1"
}

for engine in join dfs; do
  rm -f part? all
  for i in 0 1 2; do
    expect_output '' count 13 --engine "$engine" --shard "$i/3" --checkpoint "part$i"
  done
  expect_output 73712 merge part2 part0 part1
  expect_output 73712 merge part0 part1 part0 part2 part2
  expect_output 9233 merge part? --unique --verify
  expect grep -q 'equals the published value' stderr
  expect_status 0 audit part? --sample 10 --seed 3
  expect grep -q 'recomputed 10 of .* (seed 3): all agree' stdout

  expect_error 3 '(all in shard 1/3)' merge part0 part2 -o all
  expect_output 73712 count 13 --checkpoint all
done

expect_status 0 count 13 --shard 1/3 --checkpoint part1 --json
expect jq -e '.complete == false and .shard == "1/3" and has("partial_count")' stdout >/dev/null
expect_status 0 merge part? --json
expect jq -e '.n == 13 and .count == "73712" and .complete and .seconds > 0' stdout >/dev/null
expect_status 3 merge part0 --json
expect jq -e '.complete == false and (has("count") | not)' stdout >/dev/null
expect_output 73712 merge - < <(cat part?)

# Shards of different sizes mix, and a shard may have no tasks.
expect_output '' count 13 --engine dfs --shard 1/6 --checkpoint sixth1
expect_output '' count 13 --engine dfs --shard 4/6 --checkpoint sixth4
expect_output '' count 13 --engine dfs --shard 99999/100000 --checkpoint none
expect_output 73712 merge part0 sixth4 none part2 sixth1
expect_error 3 'no records' audit none

# A machine may take several parts. Only a separate run confirms a task.
expect_output '' count 13 --engine dfs --shard 1..2/3 --checkpoint fast
expect grep -q 'shard 1..2/3 is finished' stderr
expect_output 73712 merge part0 fast
cp fast copy
expect_output 73712 merge part0 fast copy
expect test "$(grep -c confirmed stderr)" = 0
expect_status 0 merge part? fast -o twice --json
expect jq -e ".tasks_confirmed == $(($(wc -l <fast) - 1))" stdout >/dev/null
expect_output 73712 count 13 --checkpoint twice
expect grep -q ": $(($(wc -l <fast) - 1)) of [0-9]* tasks are confirmed" stderr

# The same records give the same bytes, also when gathered in steps through a link.
expect_status 3 merge fast -o steps
chmod 640 steps
ln -s steps link
expect_output 73712 merge part2 part1 part0 -o link
expect cmp -s twice steps
expect test -L link -a -n "$(find steps -perm 640)" -a -z "$(find . -name '*.draft-*')"

# Records of format version 1 keep their bytes, under the header of today.
expect_status 3 merge "$data/checkpoint-v1-dfs.jsonl" -o old
expect cmp -s <(tail -n +2 old) <(tail -n +2 "$data/checkpoint-v1-dfs.jsonl")
expect test "$(head -n 1 old | jq .version)" = 2
expect_output 2680 count 11 --checkpoint old

# A label is only ever text.
label=$'=1+1 $(touch hacked) "},{"task":0}\n\e[2J\\ é'
expect_output 92 count 8 --label "$label" --checkpoint labelled
expect_status 0 status labelled --json
expect test "$(jq -r '.runs[0].label' stdout)" = "$label"
expect jq -e '.fraction == 1 and .cpu_seconds_left == 0 and .tasks_done == .tasks and (.runs[0] |
  .cpu != "" and .simd != "" and .release != "" and (.date | fromdate) > 1e9)' stdout >/dev/null
expect_status 0 status labelled
expect grep -qF '\n\x1b[2J\\ é' stdout
expect test "$(grep -c $'\e' stdout)" = 0
expect_status 0 status part1 --json
expect test "$(jq -r '.runs[0].label' stdout)" = "$(uname -n)"
expect_status 0 status part0 part2
expect grep -q '(all in shard 1/3)' stdout
expect_error 2 UTF-8 count 8 --label $'\xff' --checkpoint never

# A damaged record counts as lacking, until another file has it.
sed '3s/"value":"/&1/' part0 >damaged
expect_error 3 "'damaged' line 3 is damaged" merge damaged part1 part2
expect grep -q '1 of .* is missing' stderr
expect_output 73712 merge damaged all

# A wrong value under a correct checksum
forge part1 4 123456 >forged
expect_error 1 "123456 in 'forged' line 4" merge part? forged -o never
expect test ! -e never
expect_error 1 'verification failed' merge part0 forged part2 --verify
expect_status 1 audit forged --sample all
expect grep -q "('forged' line 4) has the value 123456" stdout
expect grep -q ': 1 wrong' stdout
expect grep -qE 'recomputing [0-9]+ records with .* code.*: expect' stderr
wrong=$(sed -n 4p forged | jq .task)
right=$(sed -n 5p forged | jq .task)
expect_status 0 audit --task "$right" forged --simd scalar
expect grep -q 'recomputed 1 of .* with scalar code: all agree' stdout
expect_status 1 audit forged --task "$right" --task "$wrong" --json
expect jq -e "(.passed | not) and .checked == 2 and .seed == null and (.mismatches | length == 1 and
  (.[0] | .task == $wrong and .recorded == \"123456\" and .line == 4 and .file == \"forged\"))" stdout >/dev/null
expect_error 2 'no record of task 0' audit forged --task 0
expect_error 2 'numbered from 0' audit forged --task 4000000000
expect_error 2 --sample audit forged --task 1 --sample 3

# A hash seeds a sample as its first 16 digits do.
hash=00000000000001000123456789abcdef0123456789abcdef0123456789abcdef
expect_status 0 audit all --sample 5 --seed 256 --json
cp stdout by-number
expect_status 0 audit all --sample 5 --seed "$hash  -" --json
expect cmp -s by-number stdout
expect jq -e '.passed and .seed == "256" and (.checked_tasks | length) == 5' stdout >/dev/null
expect_error 2 SHA-256 audit all --seed "${hash:1}"

# Sums past 2^64
expect_output 4 count 6 --engine dfs --checkpoint six
rest=$(jq -s '.[3:] | map(.value | tonumber) | add' six)
forge six 2 18446744073709551615 >big
forge big 3 "$((1000 - rest))" >bigger

# A total that cannot be right is shown and refused, but its records are kept as evidence.
expect_error 1 'came to 18446744073709552615, which is impossible' merge bigger
expect_error 1 'multiple of 4' count 6 --checkpoint bigger --json
forge six 2 "$(($(sed -n 2p six | jq -r .value) + 8))" >plus8
expect_error 1 'came to 12, but the published value is 4' merge plus8 -o evidence
expect_error 1 'came to 12, but the published value is 4' count 6 --checkpoint evidence
expect_status 0 status evidence
mkdir -p "$XDG_STATE_HOME/nqueens"
cp plus8 "$XDG_STATE_HOME/nqueens/q6.ckpt"
expect_error 1 'came to 12, but the published value is 4' resume
expect cmp -s plus8 "$XDG_STATE_HOME"/nqueens/finished/*q6.ckpt
expect_error 2 'no unfinished count' resume

# -o adds to a checkpoint of the same count, and spoils no other file.
expect_output 73712 merge part? -o part0
expect_output 73712 merge part0
cp six before
expect_error 2 'of n = 6' merge part? -o six
expect cmp -s before six
expect_error 1 'records disagree' merge bigger -o six
expect cmp -s before six
expect_error 4 'cannot write' merge part? -o missing/file

# Bad input
: >empty
echo 'a note' >notes
mkfifo silent
expect_output 73712 merge empty all
for command in merge audit status; do
  [[ $command == status ]] || expect_error 2 'FILE is missing' "$command"
  expect_error 2 "cannot read 'absent'" "$command" all absent
  expect_error 2 "cannot read '.'" "$command" .
  expect_error 2 empty "$command" empty
  expect_error 2 'not an nqueens checkpoint' "$command" all notes
  expect_error 2 'of n = 6, not of n = 13' "$command" all six
  expect_error 3 'timed out' "$command" - --timeout 0.05 <>silent
done
expect_error 2 --sample audit all --sample 0
expect_output 8 count 8 --queens b8 --checkpoint puzzle
expect_error 2 symmetry merge puzzle --unique
expect_error 2 'needs --checkpoint' count 13 --shard 0/3
expect_error 2 'merge --unique' count 13 --shard 0/3 --unique --checkpoint never
for shard in 3/3 1/0 2 a/b 1/2/3; do
  expect_error 2 I/K count 13 --shard "$shard" --checkpoint never
done
for shard in 2..1/3 1..3/3 ..1/3 1../3; do
  expect_error 2 A..B/K count 13 --shard "$shard" --checkpoint never
done
expect test ! -e never

# An editor has saved a checkpoint as UTF-16. The command in the message converts it back.
expect_output 92 count 8 --checkpoint before-editing
iconv -f UTF-8 -t UTF-16 before-editing >edited
expect_error 2 'UTF-16' merge edited
sh -c "$(grep -o 'iconv .*' stderr)" <edited >converted
expect_output 92 merge converted
