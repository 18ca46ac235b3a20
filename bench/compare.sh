#!/usr/bin/env bash
# Times nqueens in turns with another counter, so that heat and load fall on both alike.
set -euo pipefail
export LC_ALL=C

usage() {
  cat <<'END'
usage: bench/compare.sh [OPTION...] N|A..B -- COMMAND [ARGUMENT...]

Runs COMMAND with each {n} replaced by the board's size (or with the size added at the end, if
there is no {n}). Its standard output must hold the same count as nqueens finds, as a number of its
own; commas between thousands are allowed. Prints each program's best CPU time, and their ratio.

  --nqueens PATH  the program to time (default: build/bin/nqueens)
  --engine E      auto (default), dfs or join
  --threads T     for nqueens (default: 1)
  --rounds R      runs of each program (default: 3)
  --name NAME     what to call COMMAND (default: its file's name)
  --csv           print program,n,seconds rows, for nqueens_time_chart

Exits with 1 if the counts differ, 2 for bad usage and 4 if either program fails.
END
}

stop() {
  echo "compare.sh: $2" >&2
  exit "$1"
}

nqueens=$(dirname "${BASH_SOURCE[0]}")/../build/bin/nqueens
engine=auto threads=1 rounds=3 name='' csv=false sizes=''

while (($# > 0)) && [[ $1 != -- ]]; do
  case $1 in
    --nqueens | --engine | --threads | --rounds | --name)
      (($# > 1)) || stop 2 "$1 needs a value"
      printf -v "${1#--}" %s "$2"
      shift
      ;;
    --csv) csv=true ;;
    -h | --help) usage && exit ;;
    *)
      [[ $1 != -* && -z $sizes ]] || stop 2 "unexpected argument '$1' (see --help)"
      sizes=$1
      ;;
  esac
  shift
done
(($# > 1)) || stop 2 "give the other counter's command after -- (see --help)"
shift
other=("$@")
[[ $* == *'{n}'* ]] || other+=('{n}')
name=${name:-$(basename -- "$1")}
our_name=nqueens
[[ $engine == auto ]] || our_name+=" $engine"

[[ $sizes =~ ^([0-9]{1,2})(\.\.([0-9]{1,2}))?$ ]] || stop 2 "give N or A..B, not '$sizes'"
first=$((10#${BASH_REMATCH[1]})) last=$((10#${BASH_REMATCH[3]:-$first}))
((first <= last && last <= 32)) || stop 2 "the sizes must rise, and end by 32, not '$sizes'"
[[ $rounds =~ ^[1-9][0-9]{0,3}$ ]] || stop 2 "--rounds must be from 1 to 9999, not '$rounds'"
command -v -- "$nqueens" >/dev/null || stop 2 "cannot run '$nqueens': build it, or give --nqueens"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# timed WHO COMMAND...   Leaves the output in WHO.out, and adds the CPU milliseconds to WHO.times.
timed() {
  local file=$scratch/$1 TIMEFORMAT='%3U %3S' user system
  shift
  { time "$@" </dev/null >"$file.out" 2>"$file.err"; } 2>"$file.time" ||
    stop 4 "'$*' failed with status $?: $(tail -n 3 "$file.err")"
  read -r user system <"$file.time"
  echo $((10#${user/./} + 10#${system/./})) >>"$file.times"
}

# Decimals and words stay whole, so that neither 0.92 nor 92ms passes for 92.
check_agreement() {
  local count
  count=$(<"$scratch/ours.out")
  sed -E ':again; s/([0-9]),([0-9]{3})([^0-9]|$)/\1\2\3/; t again' "$scratch/theirs.out" |
    cat - "$scratch/theirs.out" | grep -aoE '[[:alnum:]]+(\.[0-9]+)*' | grep -xF -- "$count" >/dev/null ||
    stop 1 "n = $1: nqueens counts $count, but $name printed: $(tail -c 300 "$scratch/theirs.out")"
}

# In seconds. The clock cannot tell less than a millisecond.
best_time() {
  sort -n "$scratch/$1.times" | awk 'NR == 1 { printf "%.3f", ($1 > 0 ? $1 : 1) / 1000 }'
}

compare() {
  local n=$1 round ours theirs
  rm -f "$scratch"/*.times
  for ((round = 0; round < rounds; round++)); do
    timed ours "$nqueens" count "$n" --engine "$engine" --threads "$threads"
    timed theirs "${other[@]//\{n\}/$n}"
    check_agreement "$n"
  done
  ours=$(best_time ours) theirs=$(best_time theirs)
  if $csv; then
    [[ $name != *[,\"]* ]] || local name="\"${name//\"/\"\"}\""
    printf '%s,%s,%s\n' "$our_name" "$n" "$ours" "$name" "$n" "$theirs"
  else
    printf 'n = %s: %s %s s, %s %s s, ratio %.2f\n' "$n" "$our_name" "$ours" "$name" "$theirs" \
      "$(awk "BEGIN { print $theirs / $ours }")"
  fi
}

if $csv; then echo program,n,seconds; fi
for ((n = first; n <= last; n++)); do compare "$n"; done
