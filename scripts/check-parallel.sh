#!/usr/bin/env bash
# Runs eight shards through GNU parallel, kills one on the way, and compares the merged rows with a single run's.
# shellcheck source=scripts/check-setup.sh
source "$(dirname "$0")/check-setup.sh"

# Stands in for jailbreak, and kills the first attempt at shard 3 as soon as that has written some rows.
cat >saboteur <<'SCRIPT'
#!/bin/sh
case "$*" in *"--shard 3/8"*) mkdir struck 2>/dev/null || exec jailbreak "$@" ;; *) exec jailbreak "$@" ;; esac
jailbreak "$@" &
until grep -qs bitboard "in parts/shard-3/timings.csv"; do sleep 0.01; done
kill -KILL $!
wait $!
echo $? >struck/status
exit 137
SCRIPT
chmod +x saboteur

JAILBREAK=$PWD/saboteur "$root/scripts/run-parallel.sh" "in parts" 8 --count 12000 --seed 5
[[ $(<struck/status) == 137 ]] || { echo "shard 3 finished before it could be killed" >&2; exit 1; }
jailbreak run --count 12000 --seed 5 --out whole >/dev/null
same_rows "in parts/merged" whole
echo "ok: eight shards, one of them killed and retried, give the rows of a single run"
