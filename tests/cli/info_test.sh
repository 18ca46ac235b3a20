#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

holds() { jq -e "$1" stdout >/dev/null || fail "$1 in $(head -c 500 stdout)"; }

expect_status 0 info
for label in CPU Cores Threads Vectors Build; do expect grep -q "^$label  *[^ ]" stdout; done
expect grep -q '^Vectors .*scalar' stdout
expect test ! -s stderr
expect_error 2 "info accepts --json" info 8

expect_status 0 info --json
holds ".threads_available >= 1 and .threads_available <= $(nproc)"
holds '.simd == .simd_targets[0] and .simd_targets[-1] == "scalar"'
holds ".version == \"$("$nqueens" --version | cut -d ' ' -f 2)\""
has_hwloc=$(jq '.physical_cores != null' stdout)

# Every target that it lists can be asked for.
for target in $(jq -r '.simd_targets[]' stdout); do expect_output 724 count 10 --simd "$target"; done

if command -v taskset >/dev/null; then
  cpu=$(taskset -cp $$ | sed 's/.*[ ,-]//')
  taskset -c "$cpu" "$nqueens" info --json >stdout
  holds '.threads_available == 1 and .logical_cpus == 1'
  if $has_hwloc; then holds ".affinity == \"$cpu\" and .physical_cores == 1"; fi
fi

if $has_hwloc; then
  export HWLOC_SYNTHETIC='package:2 numa:1 l3:1(size=33554432) core:64 pu:2'
  expect_status 0 info
  expect grep -q '128 physical, 256 logical, 2-way SMT, 2 packages, 2 NUMA nodes$' stdout
  expect grep -q 'L3 2 x 32 MB$' stdout
fi
