#!/usr/bin/env bash
# Formatting, shell scripts, Python, the layers of the code, and clang-tidy.
source "$(dirname "$0")/common.sh"

need clang-format-16 shellcheck python3 python3-venv git
tools=build/lint-tools
[[ -d $tools ]] || quietly python3 -m venv "$tools"
quietly "$tools/bin/pip" install 'ruff==0.17.8' 'mypy==2.5.0'

failed=()
# on PATTERNS COMMAND...   Runs the command on the files that match.
on() {
  local patterns
  read -ra patterns <<<"$1"
  sources "${patterns[@]}" | xargs "${@:2}" || failed+=("${*:2}")
}

on '*.cpp *.hpp *.c *.h' clang-format-16 --dry-run --Werror
on 'run .ci/run *.sh *.bash' shellcheck --external-sources --source-path=SCRIPTDIR
on '*.py *.pyi' "$tools/bin/ruff" check --quiet
on '*.py *.pyi' "$tools/bin/ruff" format --quiet --diff
on '.ci/*.py tests/consumers/*.py' "$tools/bin/mypy" --strict --config-file= --cache-dir "$tools/cache"
on '*.cpp *.hpp *.h' python3 .ci/layers.py
on '*.cpp *.c' bash .ci/tidy.sh
((${#failed[@]} == 0)) || die "$(printf '\n  %s' "${failed[@]}")"
