# shellcheck shell=bash
# Sourced by each stage. Leaves the shell at the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export CMAKE_GENERATOR=Ninja
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL
export XDG_STATE_HOME=$PWD/build/state # for a count that keeps a checkpoint by itself
export NQUEENS_CMAKE_ARGS="-DNQUEENS_WERROR=ON -DNQUEENS_BUILD_BENCHMARKS=ON"

die() {
  echo "FAILED: $*" >&2
  exit 1
}

# need PACKAGE...   Installs those that are missing.
need() {
  local package missing=()
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  echo "installing ${missing[*]}"
  # Stages may overlap, and apt does not wait for another update of its lists.
  mkdir -p build
  flock build/apt.lock "${apt[@]}" update || echo "could not update the package lists; trying with the old ones"
  flock build/apt.lock "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" >&2 && die "$*"; }
}

# compile FOLDER TARGET...   Goes on after an error, to show them all.
compile() {
  quietly cmake --build "$1" -- -k 0 "${@:2}"
}

# A stage calls this once it has built what it tests. .ci/run makes such builds ahead of time.
end_of_build() {
  [[ -z ${NQUEENS_ONLY_BUILD:-} ]] || exit 0
}

# [may_skip=REGEX] check_tests CTEST_COMMAND...   Also fails if any other test is skipped.
check_tests() {
  local log skipped
  log=$(mktemp)
  "$@" --output-on-failure --no-tests=error | tee "$log" || die "$*"
  skipped=$(awk '/\((Skipped|Disabled)\)/ { print $3 }' "$log" | grep -vxE "${may_skip:-}" || true)
  rm "$log"
  [[ -z $skipped ]] || die "these tests were skipped: $skipped"
}

# Lets builds share the objects that they compile alike. The cache is ccache's usual one, outside the
# checkout, so a later run on the same machine gains too.
share_objects() {
  need ccache
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$PWD CCACHE_DEPEND=1
  export CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime  # CMake writes sources just before
}

# What a build of everything takes, the optional parts included.
need_build_packages() {
  need g++ cmake ninja-build pkg-config git jq python3 libtbb-dev libhwy-dev \
    nlohmann-json3-dev libcli11-dev libfmt-dev libhwloc-dev doctest-dev libbenchmark-dev \
    libopenmpi-dev openmpi-bin zlib1g-dev libicu-dev help2man
}

# ruff and mypy, and the packages whose types and headers the linters read.
lint_tools=build/lint-tools
need_lint_tools() {
  need python3 python3-dev python3-venv
  [[ -d $lint_tools ]] || quietly python3 -m venv "$lint_tools"
  quietly "$lint_tools/bin/pip" install 'ruff==0.17.8' 'mypy==2.5.0' types-tqdm \
    -r python/requirements.txt
}

# The build that `./run tests` makes in CI, for the stages that share it.
configure_release() {
  need_build_packages
  share_objects
  # shellcheck disable=SC2086  # a list of options
  quietly cmake --preset release -U BUILD_SHARED_LIBS $NQUEENS_CMAKE_ARGS
}

# sources PATTERN...   The files that git tracks or would track.
sources() {
  git ls-files --cached --others --exclude-standard -- "$@"
}

# targets_to_test TARGET   The CMake option for the widest target that this CPU runs, the
# commonest, and the one given. The release build has them all, and each costs a compilation of
# every kernel.
targets_to_test() {
  local targets="AVX2;NEON;$1"
  if grep -qw avx512_bitalg /proc/cpuinfo; then
    targets+=";AVX3_DL"
  elif grep -qw avx512bw /proc/cpuinfo; then
    targets+=";AVX3"
  fi
  echo "-DNQUEENS_VECTOR_TARGETS=$targets"
}

# expect_kernels TARGET BUILD_FOLDER COMPILER OPTION...
# Compiled this way, with the definitions of that build, a kernel must exist for Highway's TARGET.
expect_kernels() {
  local source=core/dfs/vector_search.cpp object=$2/kernel.o definitions
  echo "$1 kernels with ${*:3}"
  mapfile -t definitions < <(
    jq -r ".[] | select(.file | endswith(\"$source\")) | .command" "$2/compile_commands.json" |
      xargs printf '%s\n' | grep '^-D'
  )
  quietly "${@:3}" -std=c++20 "${definitions[@]}" -I. -Iinclude -c "$source" -o "$object"
  [[ $(readelf -sWC "$object") == *"::N_$1::"* ]] || die "no $1 kernel was built"
}

# These sanitizers crash at random under the wide address randomisation of newer kernels.
fixed_layout() {
  if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}
