#!/usr/bin/env bash
# Fuzzes the readers of maps and floor plans. Needs a nightly toolchain and `cargo install cargo-fuzz`.
# Usage: scripts/fuzz-reader.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p fuzz/corpus/read
cp data/pasted/* data/sample.in crates/gen/tests/office.map fuzz/corpus/read/
cargo "+${TOOLCHAIN:-nightly}" fuzz run read -- -max_total_time="${1:-600}" -timeout=5 -max_len=1024
