#!/usr/bin/env bash
# Runs the shards of `jailbreak run` as a Slurm job array, waits for them, and merges them.
#
# Usage: scripts/run-slurm.sh DIR SHARDS [FLAGS OF jailbreak run]...
#
# DIR must be on a file system that the nodes share. The shards go to DIR/shard-N and the whole to DIR/merged.
# A task that is requeued resumes, and so does one that hit its time limit when you run this again.
#   JAILBREAK  the binary (default: jailbreak, on the PATH)
#   CPUS       cores for each task, all of which it uses (default: 1)
#   SBATCH_*   Slurm's own variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT
set -euo pipefail

if (($# < 2)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 DIR SHARDS [FLAGS OF jailbreak run]..." >&2
    exit 2
fi
folder=$1 shards=$2
shift 2
jailbreak=${JAILBREAK:-jailbreak}
[[ " $* " == *" --threads"* ]] || set -- --threads "${CPUS:-1}" "$@"

mkdir -p "$folder"
sbatch --wait --requeue --job-name jailbreak --array "1-$shards" --cpus-per-task "${CPUS:-1}" \
    --output "$folder/shard-%a.log" /dev/stdin "$folder" "$shards" "$jailbreak" run "$@" <<'TASK' ||
#!/bin/sh
folder=$1 shards=$2
shift 2
"$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$folder/shard-$SLURM_ARRAY_TASK_ID" --resume
# Status 1 is a finding, not a failure of the task. The merge reports it.
test $? -le 1
TASK
    echo "$0: some tasks failed; see the logs in $folder" >&2

parts=()
for ((shard = 1; shard <= shards; shard++)); do parts+=("$folder/shard-$shard"); done
exec "$jailbreak" merge "${parts[@]}" --out "$folder/merged" --force
