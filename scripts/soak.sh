#!/usr/bin/env bash
# Runs the property tests again and again with fresh seeds, until one fails or the time is up.
#
# Usage: scripts/soak.sh [SECONDS]    (default: 600)
#
# proptest saves a failure in a `.proptest-regressions` file beside its test, and tries it first from then on.
set -euo pipefail
cd "$(dirname "$0")/.."
limit=${1:-600}
[[ $limit =~ ^[0-9]+$ ]] || { echo "usage: $0 [SECONDS]" >&2; exit 2; }

cargo test --quiet --lib --tests --no-run
SECONDS=0 rounds=0
while ((rounds == 0 || SECONDS < limit)); do
    seed=$(od -An -N8 -tu8 /dev/urandom | tr -d ' ')
    if ! log=$(PROPTEST_RNG_SEED=$seed cargo test --lib --tests property_ 2>&1); then
        echo "$log"
        echo "A property failed with PROPTEST_RNG_SEED=$seed. Commit its .proptest-regressions file with the fix." >&2
        exit 1
    fi
    passed=$(grep -c 'property_.* ok$' <<<"$log")
    echo "round $((++rounds)): $passed properties hold with seed $seed"
done
