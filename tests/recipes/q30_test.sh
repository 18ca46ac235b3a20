#!/usr/bin/env bash
# The commands of "Publishing a new value", from the shards to the audit, for n = 13.
# shellcheck source=tests/recipes/recipes.sh
source "$(dirname "$0")/recipes.sh"

command -v sha256sum >/dev/null || exit 77
recipe long-counts.md sha256sum | sed 's/count 30/count 13/' >steps
sh -e steps >printed 2>said || fail "$(cat said)"
expect grep -qx 73712 printed
expect grep -qE ': [1-9][0-9]* of [0-9]+ tasks are confirmed' said
expect jq -e '.passed and .checked == .tasks' <(tail -n 1 printed) >/dev/null

# A reader who merges the same files in another order gets the published hash.
expect_output 73712 merge q30-small.ckpt q30-again.ckpt q30-big.ckpt -o mine
expect grep -qx "$(sha256sum <mine | cut -d ' ' -f 1)  q30.ckpt" printed
