#!/usr/bin/env bash
# Runs a cargo-fuzz target. Needs a nightly toolchain and `cargo install cargo-fuzz`.
#
# Usage: scripts/fuzz.sh read|solve|spec [SECONDS]
#   read   the readers of maps and floor plans
#   solve  every solver and instruction set, against each other
#   spec   the parser of specs
set -euo pipefail
cd "$(dirname "$0")/.."
target=${1:?give a target: read, solve or spec}
timeout=5

if [[ $target == read ]]; then
    mkdir -p crates/core/libfuzzer/corpus/read
    cp data/pasted/* data/sample.in crates/gen/tests/gen/office.map crates/core/libfuzzer/corpus/read/
elif [[ $target == spec ]]; then
    mkdir -p crates/core/libfuzzer/corpus/spec
    cp data/specs/* crates/core/libfuzzer/corpus/spec/
    # A spec of a few bytes can call for an input of many megabytes.
    timeout=120
fi
# The code under test has no `unsafe`, so AddressSanitizer would only slow it down.
cargo "+${TOOLCHAIN:-nightly}" fuzz run --sanitizer none --fuzz-dir crates/core/libfuzzer "$target" -- \
    -max_total_time="${2:-600}" -timeout="$timeout" -max_len=1024
