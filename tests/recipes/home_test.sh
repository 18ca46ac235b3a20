#!/usr/bin/env bash
# The commands of "A long count at home", for n = 13. One folder stands for the three machines.
# shellcheck source=tests/recipes/recipes.sh
source "$(dirname "$0")/recipes.sh"

# step STATUS TEXT   Runs the block of commands that holds TEXT.
step() {
  local status=0
  recipe long-counts.md "$2" | sed 's/count 27/count 13/' >steps || fail "no block holds '$2'"
  sh -e steps >printed 2>said || status=$?
  ((status == $1)) || fail "$(cat steps): exit $status: $(cat said)"
}

# cut_short FILE   As if its machine had been switched off in the middle of a record.
cut_short() {
  head -c $(($(wc -c <"$1") / 2)) "$1" >half
  mv half "$1"
}

step 0 'count 27 --estimate'
expect grep -q '^n = 13: about' printed
step 0 '--label friend'
for machine in desktop laptop friend; do cut_short "q27-$machine.ckpt"; done
step 0 'resume q27-laptop.ckpt'
expect grep -q 'shard 10..11/16 is finished' said
step 0 'status q27-desktop.ckpt'
expect grep -q 'shard 0..9/16 is not running' printed

# A test has no systemd to start the unit, so it runs the unit's command.
mkdir -p home/q27 home/.local
ln -s ../../bin home/.local/bin
mv q27-desktop.ckpt home/q27
# shellcheck disable=SC2016
sed -n '/^```ini$/,/^```$/{/```/d;p;}' "$docs/long-counts.md" | sed "s|%h|$PWD/home|g" >q27.service
expect sh -c "$(sed -n 's/^ExecStart=//p' q27.service) 2>said"
expect grep -q 'shard 0..9/16 is finished' said
mv home/q27/q27-desktop.ckpt .

step 3 '-o so-far.ckpt'
expect grep -q 'tasks are missing' said
step 0 'cp so-far.ckpt'
step 0 --markdown
expect grep -q 'Total:.* 73712 solutions' printed
expect test "$(grep -cE '^\| (desktop|laptop|friend) \|' printed)" = 3
expect_status 0 merge q27-*.ckpt --json
expect jq -e '.tasks_confirmed == 0' stdout >/dev/null # no task was handed out twice
