#!/usr/bin/env bash
# Type-checks and lints the command and its libraries for Windows and macOS. It links and runs nothing.
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
cd "$root"

# tree-sitter's build scripts compile C for the target. A type check does not need the result, so `true` stands in
# for the tools. Cargo runs those scripts again for a real build, because these variables then differ.
export TARGET_CC=true TARGET_AR=true
targets=()
for triple in x86_64-pc-windows-gnu aarch64-apple-darwin; do
    need_rust_target $triple
    targets+=(--target "$triple")
done
cargo clippy --locked --quiet "${targets[@]}" --workspace --exclude jailbreak-benches -- -D warnings
echo "ok: the code type-checks for Windows and macOS"
