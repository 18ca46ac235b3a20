#!/usr/bin/env bash
# Formatting, shell scripts, Python, the layers of the code, and clang-tidy.
source "$(dirname "$0")/common.sh"

need clang-format-16 shellcheck git
need_lint_tools

failed=()
# on PATTERNS COMMAND...   Runs the command on the files that match.
on() {
  local patterns
  read -ra patterns <<<"$1"
  sources "${patterns[@]}" | xargs "${@:2}" || failed+=("${*:2}")
}

on '*.cpp *.hpp *.c *.h' clang-format-16 --dry-run --Werror
on 'run .ci/run *.sh *.bash' shellcheck --external-sources --source-path=SCRIPTDIR
on '*.py *.pyi' "$lint_tools/bin/ruff" check --quiet
on '*.py *.pyi' "$lint_tools/bin/ruff" format --quiet --diff
on '.ci/*.py tests/consumers/*.py examples/*.py python/benchmark.py python/src/*.py python/src/*.pyi' "$lint_tools/bin/mypy"
on '*.cpp *.hpp *.h' python3 .ci/layers.py
on '*.cpp *.c' bash .ci/tidy.sh
((${#failed[@]} == 0)) || die "$(printf '\n  %s' "${failed[@]}")"
