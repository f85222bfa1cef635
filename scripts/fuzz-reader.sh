#!/usr/bin/env bash
# Fuzzes the readers of maps and floor plans. Needs a nightly toolchain and `cargo install cargo-fuzz`.
# Usage: scripts/fuzz-reader.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p crates/core/libfuzzer/corpus/read
cp data/pasted/* data/sample.in crates/gen/tests/office.map crates/core/libfuzzer/corpus/read/
cargo "+${TOOLCHAIN:-nightly}" fuzz run --fuzz-dir crates/core/libfuzzer read -- -max_total_time="${1:-600}" -timeout=5 -max_len=1024
