#!/usr/bin/env bash
# The tests with conda-forge's newest clang, libc++, CMake and libraries. It is the nearest that CI
# comes to macOS.
source "$(dirname "$0")/common.sh"

command -v micromamba >/dev/null || die "this stage needs micromamba"
need jq binutils pkg-config g++-aarch64-linux-gnu
tools=${NQUEENS_CONDA_PREFIX:-$PWD/build/conda-tools}
# Without the lower bounds, the solver may take an old library to fit a new one.
[[ -d $tools ]] || quietly micromamba create -y -p "$tools" --override-channels -c conda-forge \
  clangxx 'libcxx-devel>=20' 'cmake>=4' ninja 'tbb-devel>=2022' 'libhwy>=1.3' 'cli11>=2.7' \
  'fmt>=11' nlohmann_json doctest libhwloc icu zlib openmpi
micromamba list -p "$tools" | grep -E '^ *(clangxx|libcxx|cmake|tbb|libhwy|cli11|fmt) '
export PATH=$tools/bin:$PATH

# conda-forge builds fmt against libstdc++, whose strings are not libc++'s, so its headers serve.
quietly cmake -S . -B build/conda -DCMAKE_BUILD_TYPE=Debug -DNQUEENS_WERROR=ON \
  -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_PREFIX_PATH="$tools" "$(targets_to_test AVX2)" \
  -DCMAKE_CXX_FLAGS="-stdlib=libc++ -DFMT_HEADER_ONLY" -DCMAKE_CXX_FLAGS_DEBUG=-O1
compile build/conda
end_of_build
# Open MPI 5 will not start when it is held to loopback, as the MPI tests hold it. The recipes and
# the long totals run no code that the other tests leave out. cli/limits runs as another user, who
# may be unable to read these libraries.
may_skip=cli/limits check_tests ctest --test-dir build/conda -E 'mpi|^recipes/|_totals$'

# Here the library's own dependencies are under a private prefix too.
prefix=$PWD/build/conda/installed
quietly cmake --install build/conda --prefix "$prefix"
[[ $("$prefix/bin/nqueens" count 8) == 92 ]] || die "the installed program"
for linkage in -lnqueens -l:libnqueens.a; do
  read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --static --cflags --libs nqueens)
  quietly clang tests/consumers/main.c "${flags[@]/#-lnqueens/$linkage}" -o build/conda/app
  build/conda/app || die "a C program linked with $linkage"
done

quietly cmake -S . -B build/conda-core -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_PREFIX_PATH="$tools" \
  -DNQUEENS_CORE_ONLY=ON
expect_kernels AVX2 build/conda-core clang++ -march=native
expect_kernels AVX3_DL build/conda-core clang++ -march=sapphirerapids
expect_kernels NEON_WITHOUT_AES build/conda-core aarch64-linux-gnu-g++ -mcpu=cortex-a72 \
  -isystem "$tools/include"
