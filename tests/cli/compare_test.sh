#!/usr/bin/env bash
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

holds() { jq -e "$1" stdout >/dev/null || fail "$1 in $(head -c 1500 stdout)"; }
cp "$data/bench-release-1.json" release-1.json

# timed FILE SAMPLES   Release 1's report, with these samples on every thread count.
timed() { jq ".results[].samples = $2" release-1.json >"$1"; }
timed old.json '[1.00, 1.01, 0.99, 1.00, 1.02]'
timed close.json '[1.03, 1.04, 1.03, 1.03, 1.04]'
timed noisy.json '[0.9, 1.4, 1.2, 1.0, 1.3]'
timed slow.json '[1.25, 1.24, 1.26, 1.25, 1.27]'

expect_status 0 compare old.json slow.json
expect grep -Eq '^ +1 +slow.json +1.25 s +1.82 M +1.00 +100.0% +0.800 +0.787 to 0.816 +slower$' stdout
expect_status 0 compare old.json noisy.json --markdown
expect grep -q '^| 2 | noisy.json | 1.20 s | .* | within the noise |$' stdout

expect_status 0 compare old.json close.json --fail-below 0.95
expect_status 3 compare old.json noisy.json --fail-below 0.95
expect grep -q '^Unsure' stdout
expect grep -q 'too noisy or too short to judge' stderr
expect_status 0 compare slow.json old.json --fail-below 1
expect_status 1 compare old.json slow.json --fail-below 0.95 --json
holds '.gate.passed == false and (.gate.failures | length) == 2'
holds '.reports[1].results[0] | .ratio == 0.8 and .verdict == "slower"'
expect grep -q 'too slow: on 1 thread, slow.json runs at 0.800' stderr
for share in 0 95 -1 nan '' 0.9x; do
  expect_error 2 "such as 0.95" compare old.json slow.json --fail-below "$share"
done

# Reports of releases 1.0 and 1.1 compare as they did. Release 1.1 printed the expected text.
cp "$data"/bench-release-1{,.1}.json .
expect_output "$(<"$data/bench-releases-compared.txt")" compare bench-release-1.json bench-release-1.1.json
expect_status 0 compare bench-release-1.json bench-release-1.1.json --json --html old.html
holds '.ranking == [] and .workload == "dfs-15-v1"'

# Made-up scores rank machines whose boards differ.
scored() {
  jq ".context += {label: \"$1\", workload: \"$2\"} | .scores = {workload: \"dfs-score-1\", one_thread: $3, all_threads: $4}" \
    old.json >"$1.json"
}
scored laptop dfs-17-v1 500 4000
scored server dfs-19-v1 250 9200
expect_status 0 compare laptop.json server.json --json --html both.html --svg both.svg
holds '[.ranking[] | [.label, .one_thread, .all_threads]] == [["server", 250, 9200], ["laptop", 500, 4000]]'
holds '.ranking[0].all_threads_ratio == 2.3'
expect grep -q '<title>laptop and server: all threads' both.html
expect grep -q '<title>laptop and server: all threads' both.svg
expect_error 2 "only JSON can be compared" compare both.html
expect_error 2 "only one of" compare laptop.json --html - --json

# Today's report beside release 1's, with another list of thread counts.
expect_status 0 bench --workload dfs-15-v1 --threads 2,3 --repeat 3 --label '<new>' -o new.json
expect_status 0 compare release-1.json - --json --svg chart.svg <new.json
holds '[.reports[] | [.name, [.results[].threads]]] == [["release-1.json", [1, 2]], ["<new>", [2, 3]]]'
holds '.speedup_base_threads == 2 and .reports[1].results[0].ratio > 0'
expect test "$(grep -c '<polyline' chart.svg)" = 2
expect grep -q '>&lt;new&gt;</text>' chart.svg

# As Windows saves it.
expect_status 0 compare old.json --json
mv stdout expected
jq . old.json | sed 's/$/\r/' >plain
for encoding in UTF-8 UTF-16LE; do
  printf '\xef\xbb\xbf' | cat - plain | iconv -f UTF-8 -t "$encoding" >old.json
  expect_output "$(<expected)" compare old.json --json
done

expect_status 0 bench --n 10 --threads 1 -o other.json --csv
mv stdout other.csv
expect_error 2 "the workload dfs-15-v1 and 'other.json' measured dfs-10-v1" compare new.json other.json
expect_error 2 "only JSON can be compared" compare other.csv
expect_error 2 "FILE is missing" compare
expect_error 2 "missing.json" compare missing.json
expect_error 2 "ends in .json" compare new.json slow.json --svg ./slow.json
expect_error 2 "ends in .json" compare --svg new.json slow.json
expect_error 4 "cannot write" compare new.json --svg missing/chart.svg
