#!/usr/bin/env bash
# Checks each method and instruction set of bitboard: with exhaustive on every tiny map, and dijkstra on generated ones.
# Usage: scripts/check-agreement.sh [MAPS] [SEED]    The default of ten million maps takes about 15 minutes of CPU time.
set -euo pipefail
cd "$(dirname "$0")/.."
exec cargo run --release --locked --quiet --package jailbreak-gen --example agreement -- "$@"
