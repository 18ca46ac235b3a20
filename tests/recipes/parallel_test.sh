#!/usr/bin/env bash
# The manual's recipe for GNU parallel, with a job killed in mid-count.
# shellcheck source=tests/recipes/recipes.sh
source "$(dirname "$0")/recipes.sh"

export PARALLEL_HOME=$PWD/settings
mkdir settings
[[ $(parallel --version 2>/dev/null) == 'GNU parallel'* ]] || exit 77
echo : >hosts # this machine, without ssh

# Stands in for the program. The first start of shard 1 is slow, and is killed after a few tasks.
rm bin/nqueens
cat >bin/nqueens <<'END'
#!/usr/bin/env bash
[[ $* == *' 1/4 '* && ! -e slow.pid ]] || exec "$nqueens" "$@"
echo $$ >slow.pid
exec "$nqueens" "$@" --simd scalar --threads 1
END
chmod +x bin/nqueens

recipe long-counts.md --sshloginfile | sed 's/count 26/count 17/; s/63/3/; s/64/4/' >steps
sh steps 2>said &
wait_until has_records q26-1.ckpt 2
kill -KILL "$(cat slow.pid)"
wait $! || fail "$(cat said)"
expect_output 95815104 merge q26-*.ckpt
expect_status 0 status q26-1.ckpt --json
expect jq -e '(.runs | length) == 2 and .tasks_confirmed == 0' stdout >/dev/null

# Run again, it has nothing to add.
cat q26-*.ckpt >before
expect sh steps 2>said
expect cmp -s before <(cat q26-*.ckpt)
