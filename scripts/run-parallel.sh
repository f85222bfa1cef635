#!/usr/bin/env bash
# Runs the shards of `jailbreak run` through GNU parallel, retries any that die, and merges them.
#
# Usage: scripts/run-parallel.sh DIR SHARDS [FLAGS OF jailbreak run]...
#
# The shards go to DIR/shard-N and the whole to DIR/merged. Run it again to finish what was left.
# It exits as `merge` does, or with 2 if a shard fails.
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

# Runs the shards whose numbers are on standard input into the folder $1. Other arguments go to GNU parallel.
launch() {
    # Status 1 is a finding, which another attempt would only find again. The merge reports it.
    local job='"$@" >/dev/null; test $? -le 1'
    parallel --will-cite --quote -I '{shard}' --retries "${TRIES:-3}" --joblog "+$folder/jobs.log" "${@:2}" \
        sh -c "$job" sh "$jailbreak" run "${flags[@]}" --shard "{shard}/$shards" --out "$1/shard-{shard}" --resume
}

give_up() {
    echo "$0: some shards failed every attempt, so nothing was merged; see $folder/jobs.log" >&2
    exit 2
}

mkdir -p "$folder" || exit 2
flags=("$@") parts=() here=() elsewhere=()
for ((shard = 1; shard <= shards; shard++)); do
    parts+=("$folder/shard-$shard")
    # A shard that is already here is resumed here, which also checks that it is of this run.
    if [[ -z ${HOSTS:-} || -e $folder/shard-$shard ]]; then here+=("$shard"); else elsewhere+=("$shard"); fi
done
((${#here[@]} == 0)) || printf '%s\n' "${here[@]}" | launch "$folder" || give_up

if ((${#elsewhere[@]} > 0)); then
    # The hosts write to a folder with a random name, so they cannot hold shards of any other run in it.
    earlier=("$folder"/incoming.*)
    incoming=${earlier[0]}
    [[ -d $incoming ]] || incoming=$(mktemp -d "$folder/incoming.XXXXXXXX") || exit 2
    status=0
    printf '%s\n' "${elsewhere[@]}" |
        launch "$incoming" --sshlogin "$HOSTS" --return "$incoming/shard-{shard}" || status=$?
    for shard in "${elsewhere[@]}"; do
        if grep -qs '"state": "finished"' "$incoming/shard-$shard/run.json"; then
            mv -- "$incoming/shard-$shard" "$folder/" || exit 2
        fi
    done
    ((status == 0)) || give_up
    rm -r -- "$incoming"
fi
exec "$jailbreak" merge "${parts[@]}" --out "$folder/merged" --force
