#!/usr/bin/env bash
# clang-tidy on the files given: .ci/tidy.sh cli/*.cpp
# Most of its time goes on the libraries' headers, so the files of a folder are checked together.
source "$(dirname "$0")/common.sh"

need_build_packages
need clang-tidy-16
need_lint_tools
# The widest and the commonest target between them take every branch of the kernels.
# shellcheck disable=SC2086  # a list of options
quietly cmake -S . -B build/lint $NQUEENS_CMAKE_ARGS -DNQUEENS_WERROR=OFF \
  -DNQUEENS_BUILD_PYTHON=ON -DPython_EXECUTABLE="$PWD/$lint_tools/bin/python" \
  -DNQUEENS_UNITY_BUILD=OFF -DNQUEENS_VECTOR_TARGETS="AVX3_DL;AVX2;SVE;NEON"

# tidy FILE...   The first is the main file and gives the flags, and the others are included in it.
# A file that this build leaves out borrows the flags of its nearest neighbour.
tidy() {
  local file output options=(-p build/lint --extra-arg-before=-Wno-unknown-warning-option)
  for file in "${@:2}"; do options+=(--extra-arg=-include --extra-arg="$PWD/$file"); done
  if [[ $1 == *.c ]]; then options=(-- -std=c99 -Iinclude); fi
  output=$(clang-tidy-16 --quiet --checks=-bugprone-suspicious-include "$1" "${options[@]}" 2>&1) &&
    return
  # Files whose local names collide cannot be compiled together.
  if (($# > 1)) && [[ $output == *clang-diagnostic-* ]]; then
    local half=$(($# / 2)) status=0
    tidy "${@:1:half}" || status=1
    tidy "${@:half+1}" || status=1
    return "$status"
  fi
  grep -v 'warnings\? generated\.$' <<<"$output"
  return 1
}
export -f tidy

# These stand alone: Highway includes a kernel's file again, a program has one entry point, and the
# last gets its definitions from CMake, for that file alone.
alone='HWY_TARGET_INCLUDE|int main\(|LLVMFuzzerTestOneInput|DOCTEST_CONFIG_IMPLEMENT'
alone+='|NQUEENS_COMPILER'
declare -A groups
for file in "$@"; do
  group=${file%/*}
  if grep -qE "$alone" "$file"; then group=$file; fi
  groups[$group]+=" $file"
done
printf '%s\n' "${groups[@]}" | xargs -L 1 -P "$CMAKE_BUILD_PARALLEL_LEVEL" bash -c 'tidy "$@"' tidy
