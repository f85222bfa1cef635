#!/usr/bin/env bash
# Kills runs at random moments, resumes each, and compares its rows with those of a run that was left alone.
# Usage: scripts/check-resume.sh [RUNS]
# shellcheck source=scripts/check-setup.sh
source "$(dirname "$0")/check-setup.sh"

flags=(--count 3000 --seed 5)
start=$(date +%s%3N)
jailbreak run "${flags[@]}" --out whole >/dev/null
milliseconds=$(($(date +%s%3N) - start))

killed=0
for ((attempt = 1; killed < ${1:-20}; attempt++)); do
    jailbreak run "${flags[@]}" --out "run$attempt" >/dev/null &
    sleep "$((RANDOM % milliseconds))e-3"
    kill -KILL $! 2>/dev/null || true
    wait $! 2>/dev/null || killed=$((killed + 1))
    jailbreak run "${flags[@]}" --out "run$attempt" --resume >/dev/null
    same_rows "run$attempt" whole
done
echo "ok: $killed runs, killed and resumed, give the same rows"
