#!/usr/bin/env bash
# The man page, the manual and the completion against the program's own help.
root=$(realpath "$(dirname "$0")/../..")
source "$(dirname "$0")/harness.sh"
source "$root/cli/completion.bash"

sed 's/\\-/-/g' "$root/docs/nqueens.1" >man.txt
sorted() { tr ' ' '\n' | sort -u | xargs; }

# completions WORD...   What the last word completes to.
completions() {
  COMP_WORDS=("$nqueens" "$@")
  COMP_CWORD=$#
  _nqueens
  echo "${COMPREPLY[*]}" | sorted
}

# same WHAT FOUND EXPECTED
same() {
  [[ -n $3 && $2 == "$3" ]] || fail "$1: '$2', expected '$3'"
}

# An error lists what is accepted straight from the table of commands.
expect_status 2
commands=$(sed 's/.*start with one of //; s/, or --help//; s/,//g' stderr | sorted)
same "commands in the man page" "$(sed -n 's/^\.SS //p' man.txt | sorted)" "$commands"
same "completed commands" "$(completions '')" "--help --version $commands"

for command in $commands; do
  expect_status 2 "$command" --no-such-option
  options=$(sed 's/.* accepts //' stderr | { grep -oE -- '--[a-z-]+' || true; echo --help --version; } | sorted)
  in_man=$(sed -n "/^\.SS $command\$/,/^\.YS/s/^\.OP \([a-z-]*\).*/\1/p" man.txt)
  in_manual=$(sed -nE "s/^\| \`(-., )?(--[a-z-]+)[^|]*\|[^|]* ($command|all)[, ].*/\2/p" \
    "$root/docs/command-line.md")
  same "$command in the man page" "$(sorted <<<"$in_man --help --version")" "$options"
  same "$command in the manual" "$(sorted <<<"$in_manual")" "$options"
  same "$command completed" "$(completions "$command" --)" "$options"
  expect_status 0 "$command" --help
  expect test "$(grep -c Excludes: stdout)" = 0
  for option in $options; do
    expect grep -qE -- "^\.BI? \"?(-., )?$option( |\$)" man.txt
  done
done

touch saved.ckpt
same "a format" "$(completions list 8 --format js)" "json jsonl"
same "a format after =" "$(completions list 8 --format = c)" columns
same "an engine" "$(completions count 8 --engine '')" "auto dfs join"
same "a vector target" "$(completions count 8 --simd sc)" scalar
same "a checkpoint" "$(completions count 8 --checkpoint sa)" saved.ckpt
same "a file to merge" "$(completions merge sa)" saved.ckpt
same "an option after a flag" "$(completions list 8 --unique --li)" --limit
expect test -z "$(completions list 8 --limit '')$(completions list 8 -t '')"
