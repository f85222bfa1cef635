#!/usr/bin/env bash
# Runs the shards of `jailbreak run` as a Slurm job array, waits for them, and merges them.
#
# Usage: scripts/run-slurm.sh DIR SHARDS [FLAGS OF jailbreak run]...
#
# DIR must be on a file system that the nodes share. The shards go to DIR/shard-N and the whole to DIR/merged.
# A task that is requeued resumes, and so does one that hit its time limit when you run this again.
# It exits as `merge` does, or with 2 if a task fails.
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

# Runs the $2 shards after shard $1 as one array.
submit() {
    sbatch --wait --requeue --job-name jailbreak --array "1-$2" --cpus-per-task "${CPUS:-1}" \
        --output "$folder/slurm.log" --open-mode append \
        /dev/stdin "$folder" "$shards" "$1" "$jailbreak" run "${flags[@]}" <<'TASK'
#!/bin/sh
folder=$1 shards=$2 shard=$(($3 + SLURM_ARRAY_TASK_ID))
shift 3
"$@" --shard "$shard/$shards" --out "$folder/shard-$shard" --resume >>"$folder/shard-$shard.log" 2>&1
# Status 1 is a finding, not a failure of the task. The merge reports it.
test $? -le 1
TASK
}

# Every index of an array must be under MaxArraySize.
limit=$(scontrol show config 2>/dev/null | awk '$1 == "MaxArraySize" { print $3 }') || true
most=$((${limit:-1001} > 1 ? ${limit:-1001} - 1 : 1))

mkdir -p "$folder" || exit 2
flags=("$@") arrays=() status=0
for ((before = 0; before < shards; before += most)); do
    submit "$before" "$((shards - before < most ? shards - before : most))" &
    arrays+=($!)
done
for array in "${arrays[@]}"; do wait "$array" || status=$?; done
if ((status != 0)); then
    echo "$0: some tasks failed, so nothing was merged; see the logs in $folder" >&2
    exit 2
fi

parts=()
for ((shard = 1; shard <= shards; shard++)); do parts+=("$folder/shard-$shard"); done
exec "$jailbreak" merge "${parts[@]}" --out "$folder/merged" --force
