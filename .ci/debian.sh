# shellcheck shell=bash
# Fetches packages of another architecture, and source packages, from the machine's own apt sources.
# apt's state is kept in a temporary folder, so the machine's set-up is left as it is.

# The options that build oneTBB's main library and nothing else.
# shellcheck disable=SC2034  # for the scripts that source this one
only_tbb=(-DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_ENABLE_IPO=OFF
  -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON)

# download deb|deb-src ARCHITECTURE APT_ARGUMENT...
# Reads the machine's sources as that type, and runs apt-get in the current folder.
download() {
  local file apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list"
    -o Dir::Etc::SourceParts="$PWD/sources" -o Dir::State::Lists="$PWD/lists"
    -o Dir::State::Status=/dev/null -o Dir::Cache="$PWD/cache"
    -o APT::Architecture="$2" -o APT::Architectures="$2" -o Acquire::Languages=none
    -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3)
  mkdir -p sources lists/partial cache/archives/partial
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ -f $file ]] || continue
    sed -E "/^deb-src /d; s/^deb /$1 /; s/^Types:.*/Types: $1/" "$file" >"sources/${file##*/}"
  done
  # A third party's source may lack what is asked for. The download fails if all of them do.
  "${apt[@]}" update || true
  "${apt[@]}" "${@:3}"
}

# unpack_packages FOLDER ARCHITECTURE PACKAGE...   Does nothing if the folder exists.
unpack_packages() (
  [[ ! -d $1 ]] || exit 0
  mkdir -p "$1.download" && cd "$1.download" || exit
  download deb "$2" download "${@:3}"
  for file in ./*.deb; do dpkg -x "$file" unpacked; done
  mv unpacked "$1"
  rm -rf "$1.download"
)

# unpack_source FOLDER PACKAGE   Likewise.
unpack_source() (
  [[ ! -d $1 ]] || exit 0
  mkdir -p "$1.download" && cd "$1.download" || exit
  download deb-src "$(dpkg --print-architecture)" source --download-only "$2"
  rm -rf unpacked
  quietly dpkg-source --no-check -x ./*.dsc unpacked
  mv unpacked "$1"
  rm -rf "$1.download"
)
