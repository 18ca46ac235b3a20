# shellcheck shell=bash
# Sourced by each test here, in place of the harness. These tests run the manual's own commands on
# small boards, so `nqueens` is put on the path.
docs=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../docs")
# shellcheck source=tests/cli/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/harness.sh"

mkdir bin
ln -s "$nqueens" bin/nqueens
PATH=$PWD/bin:$PATH

# recipe PAGE TEXT   Prints the page's block of shell code that holds TEXT.
recipe() {
  awk -v text="$2" '
    /^```sh$/ { block = ""; inside = 1; next }
    /^```$/ && inside && index(block, text) { printf "%s", block; found = 1 }
    /^```$/ { inside = 0 }
    { block = block $0 "\n" }
    END { exit !found }' "$docs/$1"
}

# has_records FILE K   At least that many.
has_records() { (($(grep -c '"value"' "$1") >= $2)); }
