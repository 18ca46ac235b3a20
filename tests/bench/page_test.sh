#!/usr/bin/env bash
# Opens pages in headless Chromium, as wide as a phone and as a desk's screen, and checks that they
# can be read. usage: page_test.sh PATH/TO/nqueens [FOLDER TO KEEP THE PAGES IN]
here=$(realpath "$(dirname "$0")")
keep=${2:+$(realpath "$2")}
# shellcheck source=tests/cli/harness.sh
source "$here/../cli/harness.sh"

expect_status 0 bench --n 13 --threads 1,2 --repeat 3 -o real.json --html real.html
expect_status 0 bench --n 11 --stress 0.5 --threads 1 --html stress.html
for machine in server hybrid laptop; do
  jq --arg machine $machine -f "$here/made_up_machines.jq" real.json >$machine.json
done
expect_status 0 compare server.json --html server.html
expect_status 0 compare laptop.json server.json hybrid.json --html machines.html
expect_status 0 compare "$data"/bench-release-1{,.1}.json --html old.html
pages=(real.html stress.html server.html machines.html old.html)
[[ -z $keep ]] || cp "${pages[@]}" "$keep"

# A page that must be faulted shows that the checks can fail.
sed 's|<h1>|<img><div style="width: 2000px">wide</div><h1>|; s|<text x="[0-9.]*"|<text x="-40"|' real.html >spoiled.html

{
  echo '<!DOCTYPE html><meta charset="utf-8">'
  for page in "${pages[@]}" spoiled.html; do
    for width in 360 1280; do
      jq -Rrs "\"<iframe name='$page at $width' width=$width height=800 srcdoc='\\(@html)'></iframe>\"" "$page"
    done
  done
  echo "<script>$(<"$here/page_checks.js")</script>"
} >frames.html

# The browser needs no network and no desktop, so it is given neither.
HOME=$PWD DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled: \
  timeout 300 chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage \
  --disable-background-networking --disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' \
  --user-data-dir="$PWD/profile" --dump-dom "file://$PWD/frames.html" >dom 2>browser.log ||
  fail "chromium: $(tail -n 5 browser.log)"

expect test "$(grep -c '^checked: ' dom)" = $((2 * ${#pages[@]} + 2))
if grep '^fault: ' dom | grep -v '^fault: spoiled'; then fail "a page cannot be read"; fi
for fault in 'scrolls sideways' 'has an element' 'leaves its chart' 'overlaps'; do
  expect grep -q "^fault: spoiled.*$fault" dom
done
