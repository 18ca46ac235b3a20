#!/usr/bin/env bash
# Makes the archive of `./run portable`, and prints its path. Usage: build.sh BUILD_FOLDER
#
# It links the ordinary build's own objects again, this time with every library inside, even the C
# library. Debian has no static oneTBB or fmt, so those two are compiled from its source packages.
build=$(realpath "$1")
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/../../.ci/common.sh"
source .ci/debian.sh

if [[ $(uname -m) != x86_64 ]] || ! command -v dpkg-query >/dev/null; then
  die "the archive is made on Debian or Ubuntu for x86-64, whose packages supply its licences"
fi
need dpkg-dev >&2
work=$PWD/build/portable
libraries=$work/libraries

# build_static SOURCE_PACKAGE LIBRARY CMAKE_OPTION...
build_static() {
  [[ ! -f $libraries/lib/lib$2.a ]] || return 0
  echo "building a static $1" >&2
  unpack_source "$work/$1" "$1" >&2
  quietly cmake -S "$work/$1" -B "$work/$1-build" -DCMAKE_BUILD_TYPE=Release \
    -DBUILD_SHARED_LIBS=OFF -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "${@:3}"
  quietly cmake --build "$work/$1-build"
  quietly cmake --install "$work/$1-build" --prefix "$libraries"
}
build_static onetbb tbb "${only_tbb[@]}"
build_static fmtlib fmt -DFMT_TEST=OFF -DFMT_DOC=OFF

name=$("$build/bin/nqueens" --version | tr ' ' -)-linux-x86_64
folder=$work/$name
rm -rf "$folder"
mkdir -p "$folder"/{bin,licences,share/man/man1,share/bash-completion/completions}

mapfile -t objects < <(
  ninja -C "$build" -t query bin/nqueens | awk -v build="$build" '/\.[oa]$/ { print build "/" $NF }' |
    sort -u
)
udev=(udev_unref udev_device_unref udev_device_new_from_subsystem_sysname udev_device_get_property_value)
udev=("${udev[@]/%/=udev_new}")
quietly cc -c cli/portable/stand_ins.c -o "$work/stand_ins.o"
quietly "${CXX:-c++}" -static -s -pthread -o "$folder/bin/nqueens" "$work/stand_ins.o" \
  -Wl,--wrap=dlopen "${udev[@]/#/-Wl,--defsym=}" -Wl,--fatal-warnings \
  -Wl,--start-group "${objects[@]}" -Wl,--end-group \
  -L"$libraries/lib" -ltbb -lfmt -lhwloc -licuuc -licudata -lz

cp LICENSE "$folder"
cp "$build/nqueens.1" "$folder/share/man/man1"
cp cli/completion.bash "$folder/share/bash-completion/completions/nqueens"

runtime=$(dpkg-query -S "$(realpath "$("${CXX:-c++}" -print-file-name=libstdc++.a)")" | cut -d : -f 1)
packages=(libc6-dev "$runtime" libtbb-dev libhwy-dev libfmt-dev libcli11-dev nlohmann-json3-dev
  libhwloc-dev libicu-dev zlib1g-dev)
for package in "${packages[@]}"; do
  cp "/usr/share/doc/$package/copyright" "$folder/licences/${package%-dev}.txt"
done
# Debian's files refer to these by name.
cp -RL /usr/share/common-licenses "$folder/licences"
cat >"$folder/README.txt" <<END
nqueens counts, lists and solves N-Queens on all cores. Try: bin/nqueens count 17

bin/nqueens needs no other file, so it can be copied anywhere. It runs on any x86-64 Linux with
kernel 3.2 or later. LICENSE covers nqueens itself, and licences/ covers the libraries inside it.
Those come from these source packages of $(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release):

$(dpkg-query -Wf '  ${source:Package} ${source:Version}\n' "${packages[@]}")

glibc is under the LGPL. To link the program with another copy of it, run "./run portable" in the
source of nqueens.
END

tar -C "$work" --owner 0 --group 0 -czf "$work/$name.tar.gz" "$name"
echo "$work/$name.tar.gz"
