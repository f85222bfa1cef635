#!/usr/bin/env bash
# Installs jailbreak outside the checkout, from its packages and from its Git repository, and uses each copy.
# The Git install takes the last commit.
# Usage: scripts/check-install.sh [--quick]    --quick only type-checks the packages, which finds a missing file.
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
enter_scratch
# Both installs reuse the dependencies of the checkout's release build.
export CARGO_TARGET_DIR=$target

(cd "$root" && cargo package --quiet --workspace --exclude jailbreak-benches --allow-dirty --no-verify \
    --target-dir "$scratch/target")
patches=()
for package in target/package/*.crate; do
    tar -xzf "$package"
    folder=$(basename "$package" .crate)
    cmp "$folder/LICENSE" "$root/LICENSE"
    # The crates need not be published, so each finds the others here.
    [[ $folder == jailbreak-runner-* ]] || patches+=(--config "patch.crates-io.${folder%-*}.path='$scratch/$folder'")
done
# This points the lock file at those copies, and leaves every other version as it is.
cargo metadata --quiet --format-version 1 --manifest-path jailbreak-runner-*/Cargo.toml "${patches[@]}" >/dev/null
if [[ ${1:-} == --quick ]]; then
    # With the checkout's settings, it reuses the dependencies that the checkout has checked.
    cargo check --quiet --locked --manifest-path jailbreak-runner-*/Cargo.toml "${patches[@]}" \
        --config "$root/.cargo/config.toml" --config profile.dev.debug=false --config 'profile.dev.package."*".debug-assertions=false'
    echo "ok: the packages are complete"
    exit
fi
cargo install --quiet --locked --path jailbreak-runner-*/ --root from-package "${patches[@]}"
cargo install --quiet --locked --git "file://$root" jailbreak-runner --root from-git

for copy in from-package from-git; do
    "$copy/bin/jailbreak" run --out "$copy/run" | grep 'Every answer is right on 10,000 maps'
    "$copy/bin/jailbreak" dataset --format icpc --out "$copy/jailbreak" >/dev/null
    "$copy/bin/jailbreak" stress "$copy/jailbreak/submissions/accepted/textbook.cpp" --time 1 | grep passed
done
echo "ok: both installs work"
