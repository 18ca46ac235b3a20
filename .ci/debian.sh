# shellcheck shell=bash
# Fetches packages of another architecture, and source packages, from the machine's own apt sources.
# All of apt's state is kept in build/apt, so the machine's set-up is left as it is.

apt_folder=$PWD/build/apt

# private_apt ARCHITECTURE ARGUMENT...
private_apt() {
  local architecture=$1
  shift
  apt-get -qq -o Dir::Etc::SourceList="$apt_folder/sources.list" \
    -o Dir::Etc::SourceParts="$apt_folder/sources" -o Dir::State::Lists="$apt_folder/lists" \
    -o Dir::State::Status=/dev/null -o Dir::Cache="$apt_folder/cache" \
    -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
    -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3 "$@"
}

# use_sources deb|deb-src ARCHITECTURE   Copies the machine's sources as that type, and reads them.
use_sources() {
  local type=$1 architecture=$2 file
  rm -rf "$apt_folder"
  mkdir -p "$apt_folder"/{sources,lists/partial,cache/archives/partial}
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ -f $file ]] || continue
    sed -E "/^deb-src /d; s/^deb /$type /; s/^Types:.*/Types: $type/" "$file" \
      >"$apt_folder/sources/${file##*/}"
  done
  # A third party's source may lack what is asked for. The fetch fails if all of them do.
  private_apt "$architecture" update || true
}

# unpack_packages FOLDER ARCHITECTURE PACKAGE...
unpack_packages() {
  local folder=$1 architecture=$2 file
  shift 2
  use_sources deb "$architecture"
  (cd "$apt_folder" && private_apt "$architecture" download "$@")
  for file in "$apt_folder"/*.deb; do dpkg -x "$file" "$apt_folder/unpacked"; done
  mv "$apt_folder/unpacked" "$folder"
}

# unpack_source FOLDER PACKAGE
unpack_source() {
  local architecture
  architecture=$(dpkg --print-architecture)
  use_sources deb-src "$architecture"
  (cd "$apt_folder" && private_apt "$architecture" source --download-only "$2")
  quietly dpkg-source --no-check -x "$apt_folder"/*.dsc "$apt_folder/unpacked"
  mv "$apt_folder/unpacked" "$1"
}
