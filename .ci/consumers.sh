#!/usr/bin/env bash
# Small projects outside the checkout, in each way of getting the library, and the docs' examples.
source "$(dirname "$0")/common.sh"

need python3
configure_release
compile build/release nqueens_products
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r tests/consumers/. "$work"

# install_moved PREFIX   Installs elsewhere and then moves, so that no path can be built in.
install_moved() {
  quietly cmake --install build/release --prefix "$work/first-place"
  mv "$work/first-place" "$1"
}

# expect_linkage shared|static PROGRAM   Also runs it.
expect_linkage() {
  local found=static
  [[ $(readelf -d "$2") != *"[libnqueens.so.2]"* ]] || found=shared
  [[ $found == "$1" ]] || die "$2 has the $found library"
  "$2" || die "$2 got a wrong answer"
}

# consume shared|static PROJECT CMAKE_OPTION...
consume() {
  echo "$*"
  rm -rf "$work/$2/build"
  quietly cmake -S "$work/$2" -B "$work/$2/build" "${@:3}"
  quietly cmake --build "$work/$2/build"
  expect_linkage "$1" "$work/$2/build/app"
}

# consume_from_c shared|static PREFIX
consume_from_c() {
  echo "$1 through pkg-config"
  local flags
  read -ra flags < <(PKG_CONFIG_PATH=$2/lib/pkgconfig pkg-config --cflags --libs nqueens)
  cc -std=c99 -Wall -Wextra -Wpedantic -Werror "$work/main.c" "${flags[@]}" -o "$work/app"
  expect_linkage "$1" "$work/app"
}

# without PACKAGE...   Prints the options that hide these from CMake.
without() { printf -- '-DCMAKE_DISABLE_FIND_PACKAGE_%s=ON\n' "$@"; }

both=$work/both
install_moved "$both"
[[ $("$both/bin/nqueens" count 8) == 92 ]] || die "the installed program"
nm -DC --defined-only "$both/lib/libnqueens.so" | sed -E 's/^\S+ \S //; s/(\[abi:\w+\])?\(.*//' |
  LC_ALL=C sort -u | diff "$work/exports.txt" - || die "the exports differ from exports.txt"

for header in nqueens formats answers long_counts; do
  errors=$(c++ -std=c++17 -fsyntax-only -I "$both/include" -x c++ - <<<"#include <nqueens/$header.hpp>" 2>&1) &&
    die "$header.hpp compiled as C++17"
  [[ $(grep -c 'error:' <<<"$errors") == 1 && $errors == *"needs C++20"* ]] || die "before C++20: $errors"
done

mapfile -t hidden < <(without TBB hwy ZLIB ICU)
consume shared installed -DCMAKE_PREFIX_PATH="$both" -DLIBRARY=nqueens::nqueens "${hidden[@]}"
consume static installed -DCMAKE_PREFIX_PATH="$both" -DLIBRARY=nqueens::static -DCOMPONENTS=static
consume shared installed -DCMAKE_PREFIX_PATH="$both" -DLIBRARY=nqueens::nqueens -DWITH_FORMATS=ON
expect_linkage shared "$work/installed/build/formats"
consume shared c_only -DCMAKE_PREFIX_PATH="$both"
consume_from_c shared "$both"

# The objects are the same, so this switch compiles nothing.
quietly cmake -DBUILD_SHARED_LIBS=OFF build/release
install_moved "$work/static"
configure_release
consume static installed -DCMAKE_PREFIX_PATH="$work/static" -DLIBRARY=nqueens::nqueens \
  -DCOMPONENTS=formats -DWITH_FORMATS=ON
expect_linkage static "$work/installed/build/formats"
consume_from_c static "$work/static"

# A repository of the files as they are now. With ccache, the docs' example reuses this build.
repository=$work/repository
git init -qb main "$repository"
sources | xargs -d '\n' cp --parents -t "$repository"
git -C "$repository" add -A
git -C "$repository" -c user.name=ci -c user.email=ci@example.invalid commit -qm snapshot
export CCACHE_BASEDIR=$work CCACHE_DIR=$work/ccache
unset CCACHE_DEPEND  # the copies are in different folders, which only the preprocessor sees past
# These builds test the CMake code, so one vector target is enough.
export CMAKE_TOOLCHAIN_FILE=$work/one_target.cmake
echo 'set(NQUEENS_VECTOR_TARGETS "AVX2;NEON" CACHE STRING "")' >"$CMAKE_TOOLCHAIN_FILE"
mapfile -t hidden < <(without CLI11 fmt ICU doctest benchmark MPI)
consume shared fetched -DNQUEENS_GIT_URL="file://$repository" "${hidden[@]}"
host_command=$(ninja -C "$work/fetched/build" -t commands app | grep 'main\.cpp$')
[[ ! $host_command =~ \ -(W|O|D|f|m) ]] || die "our flags reached the host: $host_command"
quietly cmake --install "$work/fetched/build" --prefix "$work/host"
[[ ! -e $work/host ]] || die "our files reached the host's install"
quietly cmake "$work/fetched/build" -DCMAKE_DISABLE_FIND_PACKAGE_ICU=OFF -DWITH_FORMATS=ON
quietly cmake --build "$work/fetched/build"
expect_linkage shared "$work/fetched/build/formats"

mapfile -t pages < <(sources '*.md')
python3 tests/consumers/doc_examples.py "$both" "file://$repository" "$work" "${pages[@]}"
