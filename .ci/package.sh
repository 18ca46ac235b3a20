#!/usr/bin/env bash
# The .deb and the tarball, unpacked and run.
source "$(dirname "$0")/common.sh"

need dpkg-dev file groff-base
configure_release
compile build/release nqueens_products
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
quietly cpack --config build/release/CPackConfig.cmake -B "$work"

check_prefix() {
  local file
  for file in include/nqueens/nqueens.{h,hpp} lib/libnqueens.{a,so,so.2} lib/pkgconfig/nqueens.pc \
    lib/cmake/nqueens/nqueens-config.cmake share/man/man1/nqueens.1 share/doc/nqueens/copyright \
    share/bash-completion/completions/nqueens; do
    [[ -s $1/$file ]] || die "$1 lacks $file"
  done
  [[ $("$1/bin/nqueens" count 12) == 14200 ]] || die "count in $1"
  [[ $("$1/bin/nqueens" list 4 --format columns) == $'1 3 0 2\n2 0 3 1' ]] || die "list in $1"
}

dpkg -x "$work"/nqueens_*.deb "$work/deb"
check_prefix "$work/deb/usr"
mkdir "$work/tarball"
tar -xf "$work"/nqueens-*.tar.gz -C "$work/tarball" --strip-components 1
check_prefix "$work/tarball"

depends=$(dpkg-deb -f "$work"/nqueens_*.deb Depends)
echo "Depends: $depends"
for package in libc6 libstdc++6 libtbb libfmt libhwloc libicu zlib1g; do
  [[ $depends == *"$package"* ]] || die "the .deb does not depend on $package"
done
[[ $depends != *mpi* && $depends != *-dev* ]] || die "the .deb depends on more than it needs"

warnings=$(groff -man -ww -z "$work/tarball/share/man/man1/nqueens.1" 2>&1)
[[ -z $warnings ]] || die "the man page: $warnings"
