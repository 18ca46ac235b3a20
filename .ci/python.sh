#!/usr/bin/env bash
# The Python package as a user gets it: built by pip, repaired by auditwheel, and tested in a clean
# environment outside the checkout. The lint stage has its ruff and mypy.
source "$(dirname "$0")/common.sh"

need_build_packages
need python3-dev python3-venv
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
quietly python3 -m venv "$work/tools"
quietly "$work/tools/bin/pip" install auditwheel patchelf pipx
wheel=("$work/tools/bin/pip" wheel --no-deps --wheel-dir "$work/built" .)

hide="-DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON -DCMAKE_DISABLE_FIND_PACKAGE_ICU=ON"
advice=$(CMAKE_ARGS=$hide "${wheel[@]}" 2>&1) && die "the wheel was built without oneTBB"
[[ $advice == *"apt-get install libtbb-dev libicu-dev"* ]] || die "no command to install in: $advice"

# With the release build's options, in a folder as deep as its own, ccache has most of the objects.
share_objects
rm -rf build/wheel
CXX=c++ CMAKE_ARGS=-DNQUEENS_WERROR=ON quietly "${wheel[@]}" --config-settings build-dir=build/wheel

# `pipx install .` builds that same wheel, and installs it unrepaired.
PIPX_HOME=$work/pipx PIPX_BIN_DIR=$work/pipx/bin PIPX_MAN_DIR=$work/pipx/man \
  quietly "$work/tools/bin/pipx" install "$work"/built/*.whl
[[ $("$work/pipx/bin/nqueens" count 8) == 92 ]] || die "the command that pipx installed"

PATH=$work/tools/bin:$PATH quietly auditwheel repair --wheel-dir "$work/repaired" "$work"/built/*.whl

quietly python3 -m venv "$work/clean"
quietly "$work/clean/bin/pip" install "$work"/repaired/*.whl
tests=$PWD/python/tests
cd "$work"
[[ $(clean/bin/python -c 'import nqueens; print(nqueens.count(17))') == 95815104 ]] ||
  die "count(17) with nothing but the wheel"
[[ $(clean/bin/nqueens count 17) == 95815104 ]] || die "the command of the repaired wheel"
libraries=$(ldd clean/lib/python*/site-packages/nqueens/{_native*.so,bin/nqueens} |
  grep -E 'lib(tbb|hwy|icu|fmt|hwloc)')
! grep -v nqueens_tbb.libs <<<"$libraries" || die "the wheel takes those from the system"

quietly clean/bin/pip install numpy pytest
clean/bin/pytest -q -ra "$tests" | tee report
! grep ^SKIPPED report || die "pytest skipped those"
