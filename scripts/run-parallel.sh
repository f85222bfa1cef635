#!/usr/bin/env bash
# Runs the shards of `jailbreak run` through GNU parallel, retries any that die, and merges them.
#
# Usage: scripts/run-parallel.sh DIR SHARDS [FLAGS OF jailbreak run]...
#
# The shards go to DIR/shard-N and the whole to DIR/merged. Run it again to finish what was left.
#   JAILBREAK  the binary (default: jailbreak, on the PATH)
#   HOSTS      SSH logins with commas between them, where `:` is this machine (default: this machine only)
#   TRIES      attempts for each shard (default: 3)
#   PARALLEL   any further options of GNU parallel, such as `--jobs 4`
set -euo pipefail

if (($# < 2)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 DIR SHARDS [FLAGS OF jailbreak run]..." >&2
    exit 2
fi
folder=$1 shards=$2
shift 2
jailbreak=${JAILBREAK:-jailbreak}

# GNU parallel starts a job for each core, so each job is one thread unless the flags say otherwise.
[[ " $* " == *" --threads"* ]] || set -- --threads 1 "$@"
remote=()
[[ -z ${HOSTS:-} ]] || remote=(--sshlogin "$HOSTS" --return "$folder/shard-{shard}")

# Status 1 is a finding, which another attempt would only find again. The merge reports it.
job='"$@" >/dev/null; test $? -le 1'
mkdir -p "$folder"
seq "$shards" | parallel --will-cite --quote -I '{shard}' --retries "${TRIES:-3}" --joblog "$folder/jobs.log" \
    ${remote[@]+"${remote[@]}"} \
    sh -c "$job" sh "$jailbreak" run "$@" --shard "{shard}/$shards" --out "$folder/shard-{shard}" --resume ||
    echo "$0: some shards failed every attempt; see $folder/jobs.log" >&2

parts=()
for ((shard = 1; shard <= shards; shard++)); do parts+=("$folder/shard-$shard"); done
exec "$jailbreak" merge "${parts[@]}" --out "$folder/merged" --force
