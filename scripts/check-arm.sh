#!/usr/bin/env bash
# Runs the solvers' tests, the seed digests and the main job on aarch64 Linux under QEMU, where bitboard uses NEON.
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

triple=aarch64-unknown-linux-gnu
need_packages qemu-aarch64=qemu-user aarch64-linux-gnu-gcc=gcc-aarch64-linux-gnu \
    /usr/aarch64-linux-gnu/include/stdio.h=libc6-dev-arm64-cross
need_rust_target $triple
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
cargo=(--locked --target "$triple")

enter_scratch
cd "$root"
cargo test "${cargo[@]}" --package jailbreak-core --package jailbreak-gen --lib --tests | tee "$scratch/tests.txt"
grep -q 'neon_is_the_default.* ok' "$scratch/tests.txt" || fail "bitboard did not use NEON"
cargo run "${cargo[@]}" --bin jailbreak -- run --out "$scratch/run" | grep 'Every answer is right on 10,000 maps'
echo "ok: the solvers agree and the seeds give the same maps on aarch64"
