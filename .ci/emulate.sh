#!/usr/bin/env bash
# The tests of core/ on emulated CPUs: an x86 without AVX, ARM with NEON, and ARM with 512-bit SVE,
# which stands in for AVX-512. With 128-bit SVE the choice must be NEON, but the join's SVE kernels
# have their narrowest blocks there, so they are tested too. Each run also checks which vector
# target was chosen.
source "$(dirname "$0")/common.sh"
source .ci/debian.sh

[[ $(uname -m) == x86_64 ]] || die "this stage needs an x86-64 machine"
need_build_packages
need qemu-user g++-aarch64-linux-gnu
arm_libraries=$PWD/build/arm64-libraries
unpack_packages "$arm_libraries" arm64 libhwy-dev libhwy1
arm_lib=$arm_libraries/usr/lib/aarch64-linux-gnu
quietly cmake --preset aarch64 -Dhwy_DIR="$arm_lib/cmake/hwy"
compile build/aarch64
end_of_build

configure_release
compile build/release nqueens_tests nqueens_program

# A CPU without SSSE3 gets the right counts from scalar code, and one notice for them all.
counts=$(qemu-x86_64 -cpu qemu64 build/release/bin/nqueens count 7..8 2>build/release/notices)
[[ $counts == $'7 40\n8 92' ]] || die "scalar code counted $counts"
[[ $(grep -c 'scalar code' build/release/notices) == 1 ]] || die "no single notice of scalar code"
qemu-x86_64 -cpu qemu64 build/release/bin/nqueens count 8 --by-column &>build/release/notices
[[ $(grep -c 'scalar code' build/release/notices) == 1 ]] || die "no single notice in --by-column"
report=$(qemu-x86_64 -cpu qemu64 build/release/bin/nqueens bench --n 8 --repeat 1 --json 2>/dev/null)
[[ $report == *'scalar code'* ]] || die "bench did not warn of scalar code"

# No kernel needs AES or PCLMUL, which virtual machines often hide. AVX needs XSAVE.
for case in Haswell,-aes,-pclmulqdq:avx2 Haswell,-xsave:sse4; do
  report=$(qemu-x86_64 -cpu "${case%:*}" build/release/bin/nqueens count 14 --json 2>/dev/null)
  [[ $(jq -r '.simd + " " + .count' <<<"$report") == "${case#*:} 365596" ]] || die "$case: $report"
done

# [files=PATTERN] check TARGET COMMAND...
check() {
  local output status=0
  output=$(NQUEENS_EXPECT_SIMD=$1 "${@:2}" --source-file="${files:-*tests/core/*}" \
    --test-suite-exclude=slow 2>&1) || status=$?
  printf '%s, after %s s:\n%s\n' "$1" "$SECONDS" "$output"
  ((status == 0)) && [[ $output == *"chose $1"* ]]
}

arm=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$arm_lib")
SECONDS=0
failed=()
# NEON's run has every test, for the sake of ARM itself. The other ARM runs add only SVE's kernels.
check neon "${arm[@]}" -cpu cortex-a72 build/aarch64/bin/nqueens_tests &
neon=$!
files='*/chosen_target_test.cpp,*/dfs_test.cpp,*/core/join/*' check sve512 "${arm[@]}" \
  -cpu max,sve512=on,sve-default-vector-length=64 build/aarch64/bin/nqueens_tests || failed+=(sve512)
files='*/chosen_target_test.cpp,*/kernels_test.cpp' check neon "${arm[@]}" \
  -cpu max,sve128=on build/aarch64/bin/nqueens_tests || failed+=(sve128)
# The tests stage has run all of the SSE code. These runs look for instructions that the CPU lacks.
files='*/chosen_target_test.cpp,*/dfs_test.cpp,*/kernels_test.cpp,*/engines_test.cpp'
check sse4 qemu-x86_64 -cpu Nehalem build/release/bin/nqueens_tests || failed+=(sse4)
check ssse3 qemu-x86_64 -cpu Conroe build/release/bin/nqueens_tests || failed+=(ssse3)
wait "$neon" || failed+=(neon)
((${#failed[@]} == 0)) || die "${failed[*]}"
