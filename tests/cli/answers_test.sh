#!/usr/bin/env bash
# Finer counts, estimates, skips, uniform draws and large puzzles.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# by_first_column N   Reads a list in columns, and prints what --by-column should.
by_first_column() {
  awk -v n="$1" '{ seen[$1]++ } END { for (c = 0; c < n; c++) print c, seen[c] + 0 }'
}

expect_output $'0 0\n1 1\n2 1\n3 0' count 4 --by-column
expect_output '' count 0 --by-column
expect_output "$("$nqueens" list 10 --queens c4 --format columns | by_first_column 10)" \
  count 10 --queens c4 --by-column --engine join --simd scalar
expect_status 0 count 5 --by-column --json
expect grep -qF '"count":"10","complete":true,"by_column":["2","2","2","2","2"]' stdout

expect_output 3000 count 16 --symmetry half-turn
expect_output $'11 0\n12 8' count 11..12 --symmetry quarter-turn
expect_status 0 count 8 --symmetry half-turn --json
expect grep -qF '"count":"4","complete":true,"symmetry":"half-turn"' stdout
expect_error 3 'timed out' count 32 --symmetry half-turn --timeout 20ms

# An estimate never looks like a count. Q(30) is about 3.37e20
expect_status 0 count 30 --approximate 50ms --seed 1
expect grep -qxE 'about [2-4]\.[0-9]+e20 \(95% interval [0-9.]+e20 to [0-9.]+e20\)' stdout
expect_status 0 count 30 --approximate 50ms --seed 1 --json
expect grep -qE '"log10":20\.[0-9]+,"log10_low":20\.[0-9]+,"log10_high":20\.[0-9]+' stdout
expect test "$(grep -c 'count"' stdout)" = 0
expect_output 'about 0 (95% interval 0 to 0)' count --approximate 3
expect_output 'about 1.0e0 (95% interval 1.0e0 to 1.0e0)' count 1 --approximate --no-progress
for size in 33 100000 30..40; do expect_error 2 '--approximate' count "$size"; done

expect_error 2 'from 0 to 1000' count 1001 --approximate
expect_error 2 '--approximate must be' count 8 --approximate soon
expect_error 2 'shorter DURATION' count 8 --approximate --timeout 1
expect_error 2 'requires --approximate' count 8 --seed 1
expect_error 2 'half-turn or quarter-turn' count 8 --symmetry mirror
expect_error 2 'not with a range' count 4..5 --by-column
for pair in '--approximate --queens=a1' '--approximate --by-column' '--by-column --unique' \
  '--symmetry=half-turn --unique' '--by-column --checkpoint=file'; do
  # shellcheck disable=SC2086
  expect_error 2 'only one of them' count 8 $pair
done

for options in '' --unique '--queens c4'; do
  read -r -a list <<<"list 10 --format columns $options"
  "$nqueens" "${list[@]}" >all
  for skip in 0 1 41 91 723 724; do
    expect_output "$(tail -n +$((skip + 1)) all)" "${list[@]}" --skip "$skip"
  done
done
expect_output '[["..Q.","Q...","...Q",".Q.."]]' list 4 --skip 1 --format json
expect_output '[]' list 4 --skip 100000000000000000000 --format json
# The last solution is the mirror image of the first
expect_output "$("$nqueens" list 14 --limit 1 | rev)" list 14 --skip 365595
expect_error 2 '--skip must be' list 8 --skip -1

expect_status 0 solve 12 --uniform --format columns -o drawn
expect_output "$(<drawn)" solve 12 --uniform --format columns -t 1 --seed "$(sed 's/.*--seed //' stderr)"
expect_output valid check drawn
expect_output '1 3 5 0 2 4' solve --board "$data/boards/blocked.txt" --uniform --format columns
expect_error 1 'no solution for n = 3' solve 3 --uniform
expect_error 2 'from 0 to 32' solve 33 --uniform

# By square
expect_output $'0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0' count 4 --by-square
expect_output '' count 0 --by-square
expect_status 0 count 8 --by-square --json --svg heat.svg
expect jq -e '.count == "92" and .by_square[0][0] == "4" and .by_square[3][0] == "18"' stdout >/dev/null
expect test "$(grep -c '</title></rect>' heat.svg)" = 64
expect grep -qF '<title>a5 (row 3, column 0): 18</title>' heat.svg
expect_status 0 count 8 --queens b4,d5 --by-square --svg -
expect test "$(head -c 4 stdout) $(grep -c '"#fixed"' stdout)" = '<svg 2'
expect_error 2 'requires --by-square' count 8 --svg other.svg
expect_error 2 'png' count 8 --by-square --svg heat.png
expect_error 2 'not with a range' count 4..5 --by-square
expect_error 2 'excludes' count 8 --by-square --by-column

# Samples
expect_status 0 list 6 --sample 200 --format columns
mv stdout sample
expect test "$(wc -l <sample)" = 200
expect_output "$(<sample)" list 6 --sample 200 --format columns -t 1 --seed "$(sed 's/.*--seed //' stderr)"
expect_output "$(sort -u sample)" list 6 --format columns
expect_status 0 list 8 --sample 3 --seed 1 --format json
expect jq -e 'length == 3' stdout >/dev/null
expect_output '[]' list 3 --sample 5 --seed 1 --format json
expect_error 2 'excludes' list 8 --sample 5 --limit 2
expect_error 2 'requires --sample' list 8 --seed 1
expect_error 2 'smaller --sample' list 8 --sample 10001 --format svg
