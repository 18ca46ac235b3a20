#!/usr/bin/env bash
# The archive of `./run portable`, run in a root folder that holds nothing else: no C library, no
# shell, no /proc and no /dev.
source "$(dirname "$0")/common.sh"

configure_release
archive=$(./run portable)
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
tar -xf "$archive" -C "$root" --strip-components 1
for file in LICENSE README.txt licences/{libc6,libtbb,libhwy,libicu,libhwloc}.txt; do
  [[ -s $root/$file ]] || die "the archive lacks $file"
done

enter=(chroot "$root")
((EUID == 0)) || enter=(unshare --map-root-user --root "$root")
bare() { "${enter[@]}" /bin/nqueens "$@"; }

[[ $(bare count 18 --threads 2 --checkpoint saved) == 666090624 ]] || die "count"
[[ $(bare merge saved) == 666090624 ]] || die "merge"
bare list 8 -o boards
[[ $(iconv -t UTF-16 "$root/boards" | bare check --all 8) == valid ]] || die "list and check"
bare bench --n 12 --threads 1,2 --repeat 1 --json | jq -e '.results[1].threads_ran == 2' >/dev/null ||
  die "bench"

# With /proc and /sys in sight, it finds the same CPU and vector targets as the ordinary build.
describe() { "$1" info --json | jq -c '[.simd_targets, .physical_cores, .threads_available]'; }
[[ $(describe "$root/bin/nqueens") == "$(describe build/release/bin/nqueens)" ]] || die "info"
