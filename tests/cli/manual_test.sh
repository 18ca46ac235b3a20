#!/usr/bin/env bash
# The man page, the manual and the completion against the program's own help.
root=$(realpath "$(dirname "$0")/../..")
source "$(dirname "$0")/harness.sh"
source "$root/cli/completion.bash"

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
expect_status 2 no-such-command
commands=$(sed 's/.*start with one of //; s/, help$//; s/,//g' stderr | sorted)
same "completed commands" "$(completions '')" "$(sorted <<<"--help --version help $commands")"
"$nqueens" --help >overview
expect_output "$(<overview)"
expect_output "$(<overview)" help

# The build makes the man page beside bin/, if it has help2man and install rules.
man_page=$(dirname "$nqueens")/../nqueens.1

for command in $commands; do
  expect_status 2 "$command" --no-such-option
  options=$(sed 's/.* accepts //' stderr | { grep -oE -- '--[a-z-]+' || true; echo --help --version; } | sorted)
  in_manual=$(sed -nE "s/^\| \`(-., )?(--[a-z-]+)[^|]*\|[^|]* ($command|all)[, ].*/\2/p" \
    "$root/docs/command-line.md")
  same "$command in the manual" "$(sorted <<<"$in_manual")" "$options"
  same "$command completed" "$(completions "$command" --)" "$options"
  expect_output "$("$nqueens" "$command" --help)" help "$command"
  [[ -f $man_page ]] || continue
  in_man=$(sed 's/\\f.//g; s/\\//g' "$man_page" | awk -v title="$command" '
    /^\.SH/ { inside = tolower($2) == title }
    inside && previous == ".TP" { print }
    { previous = $0 }' | grep -oE -- '--[a-z-]+')
  same "$command in the man page" "$(sorted <<<"$in_man")" "$options"
done
expect_status 0 help count
expect test "$(grep -m 1 ':$' stdout)" = 'Common options:'

# A mistyped word gets the nearest right one, and a word that is near none gets no guess.
expect_error 2 "did you mean 'count'?" cuont 8
expect_error 2 "did you mean 'solve'?" SOLVE 8
expect_error 2 "did you mean 'bench'?" help bnch
expect_error 2 "did you mean 'nqueens count 8'?" 8
expect_error 2 "did you mean '--threads'?" count 8 --treads 2
expect_error 2 "did you mean '--checkpoint'?" count --check=file 8
expect_error 2 "did you mean '--unique'?" list 8 unique
expect_error 2 'list accepts' list 8 --colour

touch saved.ckpt
same "a format" "$(completions list 8 --format js)" "json jsonl"
same "a format after =" "$(completions list 8 --format = c)" columns
same "an engine" "$(completions count 8 --engine '')" "auto dfs join"
same "a vector target" "$(completions count 8 --simd sc)" scalar
same "a checkpoint" "$(completions count 8 --checkpoint sa)" saved.ckpt
same "a file to merge" "$(completions merge sa)" saved.ckpt
same "an option after a flag" "$(completions list 8 --unique --li)" --limit
expect test -z "$(completions list 8 --limit '')$(completions list 8 -t '')"
