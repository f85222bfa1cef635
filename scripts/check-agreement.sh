#!/usr/bin/env bash
# Checks bitboard, vector and portable, against exhaustive on every tiny map and against dijkstra on generated ones.
# Usage: scripts/check-agreement.sh [MAPS] [SEED]    The default of ten million maps takes about 20 minutes of CPU time.
set -euo pipefail
cd "$(dirname "$0")/.."
exec cargo run --release --locked --quiet --package jailbreak-gen --example agreement -- "$@"
