#!/usr/bin/env bash
# Formatting, shell scripts, the layers of the code, and clang-tidy.
source "$(dirname "$0")/common.sh"

need clang-format-16 clang-tidy-16 shellcheck
configure_release

sources '*.cpp' '*.hpp' '*.c' '*.h' | xargs clang-format-16 --dry-run --Werror
sources run .ci/run '*.sh' '*.bash' | xargs shellcheck --external-sources --source-path=SCRIPTDIR

# forbid FOLDER PATTERN   No file in the folder may include a header that matches.
forbid() {
  if grep -rnE "^#include [\"<]($2)" "$1"; then die "$1/ may not include these"; fi
}
forbid core 'parallel/|formats/|bench/|cli/|tests/|oneapi/|nlohmann/|fmt/'
forbid parallel 'formats/|bench/|cli/|tests/|fmt/'
forbid formats 'core/|parallel/|bench/|cli/|tests/'
forbid bench 'cli/|tests/'
forbid cli 'tests/'

# Files that this build leaves out borrow the flags of their nearest neighbour.
tidy=(clang-tidy-16 --quiet --extra-arg-before=-Wno-unknown-warning-option)
{
  sources '*.c' | xargs -I {} "${tidy[@]}" {} -- -std=c99 -Icore/include -Iparallel/include
  sources '*.cpp' | xargs -n 1 -P "$CMAKE_BUILD_PARALLEL_LEVEL" "${tidy[@]}" -p build/release
} 2>&1 | sed -u '/^[0-9]* warnings\? generated\.$/d'
