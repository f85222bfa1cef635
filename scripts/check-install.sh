#!/usr/bin/env bash
# Installs jailbreak outside the checkout, from its packages and from its Git repository, and uses each copy.
# The Git install takes the last commit.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Both installs reuse the dependencies of the checkout's release build.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}

(cd "$root" && cargo package --quiet --workspace --exclude jailbreak-benches --allow-dirty --no-verify \
    --target-dir "$scratch/target")
cd "$scratch"
patches=()
for package in target/package/*.crate; do
    tar -xzf "$package"
    folder=$(basename "$package" .crate)
    # The crates need not be published, so each finds the others here.
    [[ $folder == jailbreak-runner-* ]] || patches+=(--config "patch.crates-io.${folder%-*}.path='$scratch/$folder'")
done
cargo install --quiet --path jailbreak-runner-*/ --root from-package "${patches[@]}"
cargo install --quiet --locked --git "file://$root" jailbreak-runner --root from-git

for copy in from-package from-git; do
    "$copy/bin/jailbreak" run --out "$copy/run" | grep 'Every answer is right on 10,000 maps'
    "$copy/bin/jailbreak" dataset --format icpc --out "$copy/jailbreak" >/dev/null
    "$copy/bin/jailbreak" stress "$copy/jailbreak/submissions/accepted/textbook.cpp" --time 1 | grep passed
done
echo "ok: both installs work"
